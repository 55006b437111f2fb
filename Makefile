MVN ?= mvn -B -ntp
JAR := target/loopless.jar
VERSION := $(shell sed -n 's|^  <version>\(.*\)</version>|\1|p' pom.xml)
STAGE := target/loopless-$(VERSION)
PREFIX ?= /usr/local

# Java cannot name files with accents under the "C" locale.
export LC_ALL := C.UTF-8

.PHONY: build stage dist install uninstall test-install demo test test-toolchain soak bench editors editors-vim format clean

build: target/shared/stamp

# Folders are prerequisites too, so that deleting a source rebuilds the jar.
$(JAR): pom.xml $(shell find grammar src/main src/build)
	$(MVN) -q package -Dmaven.test.skip
	@touch $@

# loopless works without its archive of classes, only more slowly, so a failure here is not fatal.
target/shared/stamp: $(JAR) src/dist/warm-up
	-src/dist/warm-up bin/loopless $(JAR) examples
	@mkdir -p $(@D) && touch $@

stage: $(JAR)
	src/dist/stage $(STAGE) $(VERSION)

dist: stage
	tar -C target --owner=0 --group=0 -czf $(STAGE).tar.gz $(notdir $(STAGE))

# The path goes through the environment, so that spaces and quotes in it stay text.
install uninstall: export ROOT = $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(subst ~/,$(HOME)/,$(PREFIX)),$(PREFIX))

# An archive of classes works only where it was made, so a staged installation gets none.
install: stage
	@$(MAKE) --no-print-directory uninstall
	umask 022 && mkdir -p -- "$$ROOT" && cp -R -- $(STAGE)/* "$$ROOT"
	$(if $(DESTDIR),,-umask 022 && "$$ROOT/lib/loopless/warm-up")

uninstall:
	for part in bin/loopless lib/loopless lib/cmake/Loopless share/doc/loopless share/man/man1/loopless.1 \
	  share/bash-completion/completions/loopless; do rm -rf -- "$$ROOT/$$part"; done

# Needs git, CMake, Ninja, man, and JAVA_17 and JAVA_25 set to two JDKs.
test-install: dist
	src/test/sh/installation.sh $(STAGE).tar.gz

demo: $(JAR)
	bin/loopless compile examples/kalman.mx -o target/demo
	$(CC) -std=c11 -O2 -Itarget/demo examples/tracker.c target/demo/kalman.c -o target/demo/tracker -lm
	target/demo/tracker

# Classes left by a plain build have not been linted, and Maven would reuse them.
# The linters run long enough to gain from Java's optimizing compiler and a large heap.
test:
	rm -rf target/classes target/test-classes
	MAVEN_OPTS="-XX:TieredStopAtLevel=4 -XX:InitialRAMPercentage=12 $$MAVEN_OPTS" $(MVN) -Pchecks spotless:check package
	@touch $(JAR) && $(MAKE) --no-print-directory build

# The tests that take long, or need clang, cross compilers or editors. .ci/run shows what to install.
test-toolchain: $(JAR) editors
	$(MVN) test -Dgroups=toolchain -DexcludedGroups=

# Generated models on every target. To go on from an earlier run, start SEED after its last seed.
SEED ?= 0
MODELS ?= 20000

soak: $(JAR)
	$(MVN) -q test-compile
	$(if $(JAVA_HOME),"$(JAVA_HOME)/bin/java",java) -ea -Xss64m -XX:+UseParallelGC -cp 'target/classes:target/test-classes:target/lib/*' \
	  dev.loopless.testing.models.Soak $(SEED) $(MODELS)

PYTHON ?= python3

bench: build
	@$(PYTHON) -c 'import casadi, numpy' 2>/dev/null && pkg-config --exists eigen3 libxsmm && command -v clang++ >/dev/null \
	  && command -v arm-none-eabi-gcc >/dev/null && command -v qemu-system-arm >/dev/null || { \
	  echo 'The rivals are missing. On Debian or Ubuntu:'; \
	  echo '  apt-get install g++ clang libeigen3-dev libxsmm-dev libceres-dev pkg-config gcc-arm-none-eabi libnewlib-dev qemu-system-arm'; \
	  echo '  micromamba create -y -p ~/peers -c conda-forge python=3.12 casadi numpy pip setuptools'; \
	  echo '  make bench PYTHON=~/peers/bin/python'; exit 2; }
	$(PYTHON) src/bench/report.py --chart target/speed.svg
	$(PYTHON) src/bench/sizes.py --chart target/sizes.svg
	$(PYTHON) src/bench/batches.py --loopless bin/loopless
	$(PYTHON) src/bench/wrappers.py
	$(PYTHON) src/bench/flash.py --loopless bin/loopless
	$(PYTHON) src/bench/uir_scaling.py
	$(PYTHON) src/bench/startup.py

# A VS Code extension (this needs npm) and a Vim and Neovim package. `editors-vim` needs no npm.
EDITORS := target/editors
# Under the name matlab, ours would replace the definitions that editors already have.
LANGUAGES := matexpr uir let loopless-matlab

editors: editors-vim $(EDITORS)/loopless.vsix

editors-vim: $(LANGUAGES:%=$(EDITORS)/vim/syntax/%.vim) $(LANGUAGES:%=$(EDITORS)/vim/ftplugin/%.vim)
	cp -R src/editors/vim/ftdetect src/editors/vim/plugin $(EDITORS)/vim

$(EDITORS)/vim/syntax/%.vim: $(JAR)
	bin/loopless highlight export --format vim --language $(*:loopless-%=%) -o $@
	@touch $@

$(EDITORS)/vim/ftplugin/%.vim: src/editors/vim/ftplugin.vim
	mkdir -p $(@D) && cp $< $@

$(EDITORS)/vscode/syntaxes/%.tmLanguage.json: $(JAR)
	bin/loopless highlight export --format textmate --language $(*:loopless-%=%) -o $@.draft
	sed 's/"source\.matlab"/"source.loopless-matlab"/' $@.draft > $@ && rm $@.draft

$(EDITORS)/loopless.vsix: $(LANGUAGES:%=$(EDITORS)/vscode/syntaxes/%.tmLanguage.json) $(wildcard src/editors/vscode/*)
	cp src/editors/vscode/* $(EDITORS)/vscode
	cd $(EDITORS)/vscode && npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error \
	  && npx vsce package --allow-missing-repository --skip-license --out ../loopless.vsix

format:
	$(MVN) -q spotless:apply

clean:
	rm -rf target
