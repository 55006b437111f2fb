MVN ?= mvn -B -ntp
JAR := target/loopless.jar

.PHONY: build demo test test-toolchain format clean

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
test-toolchain: $(JAR)
	$(MVN) test -Dgroups=toolchain -DexcludedGroups=

format:
	$(MVN) -q spotless:apply

clean:
	rm -rf target
