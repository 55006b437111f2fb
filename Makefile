MVN ?= mvn -B -ntp
JAR := target/loopless.jar

.PHONY: build demo test test-toolchain editors editors-vim format clean

build: $(JAR)

# Folders are prerequisites too, so that deleting a source rebuilds the jar.
$(JAR): pom.xml $(shell find grammar src/main)
	$(MVN) -q package -Dmaven.test.skip
	@touch $@

demo: $(JAR)
	bin/loopless compile examples/kalman.mx -o target/demo
	$(CC) -std=c11 -O2 -Itarget/demo examples/tracker.c target/demo/kalman.c -o target/demo/tracker -lm
	target/demo/tracker

# Classes left by a plain build have not been linted, and Maven would reuse them.
test:
	rm -rf target/classes target/test-classes
	$(MVN) -Pchecks spotless:check package

# The tests that need clang, cross compilers or editors. .ci/run shows what to install.
test-toolchain: $(JAR) editors
	$(MVN) test -Dgroups=toolchain -DexcludedGroups=

# A VS Code extension (this needs npm) and a Vim and Neovim package. `editors-vim` needs no npm.
EDITORS := target/editors
LANGUAGES := matexpr uir let

editors: editors-vim $(EDITORS)/loopless.vsix

editors-vim: $(LANGUAGES:%=$(EDITORS)/vim/syntax/%.vim) $(LANGUAGES:%=$(EDITORS)/vim/ftplugin/%.vim)
	cp -R src/editors/vim/ftdetect src/editors/vim/plugin $(EDITORS)/vim

$(EDITORS)/vim/syntax/%.vim: $(JAR)
	bin/loopless highlight export --format vim --language $* -o $@
	@touch $@

$(EDITORS)/vim/ftplugin/%.vim: src/editors/vim/ftplugin.vim
	mkdir -p $(@D) && cp $< $@

$(EDITORS)/vscode/syntaxes/%.tmLanguage.json: $(JAR)
	bin/loopless highlight export --format textmate --language $* -o $@
	@touch $@

$(EDITORS)/loopless.vsix: $(LANGUAGES:%=$(EDITORS)/vscode/syntaxes/%.tmLanguage.json) $(wildcard src/editors/vscode/*)
	cp src/editors/vscode/* $(EDITORS)/vscode
	cd $(EDITORS)/vscode && npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error \
	  && npx vsce package --allow-missing-repository --skip-license --out ../loopless.vsix

format:
	$(MVN) -q spotless:apply

clean:
	rm -rf target
