#!/usr/bin/env bash
# Installs loopless from its archive and from a clone, and uses each as the tutorial does: outside
# the checkout, from a read-only prefix with an awkward name, in the "C" locale, on two Javas.
#
# usage: JAVA_17=… JAVA_25=… installation.sh ARCHIVE
set -euo pipefail
archive=$(readlink -f -- "$1")
repository=$(readlink -f -- "$(dirname "$0")/../../..")
javas=("${JAVA_17:?set it to a JDK 17}" "${JAVA_25:?set it to a JDK 25}")
export LC_ALL=C
unset MAKEFLAGS MAKELEVEL
work=$(mktemp -d)
trap 'chmod -R u+w "$work" && rm -rf "$work"' EXIT
cd "$work"

fail() { echo "FAILED: $*" >&2; exit 1; }
quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; fail "$*"; }; }
same() { [ "$1" = "$2" ] || fail "$3: expected '$2', but got '$1'"; }

# Builds a folder, and checks what was generated and what was compiled. The build stays out of the
# $(…), where a failure would end only the subshell.
rebuilds() {
  quietly cmake --build "$1"
  same "$(sed -n -e 's|.*Generating \([a-z]*\)\.c .*|\1.mx|p' -e 's|.*Building C object .*/\(.*\)\.o$|\1|p' \
    "$work/log" | sort | xargs)" "$2" "$3"
}

# Some file systems count whole seconds.
edit() { sleep 1 && sed -i "$1" "$2"; }

# Copies the tutorial to a folder, then builds and tests it with loopless and with CMake.
use_tutorial() {
  local prefix=$1 project=$2 generator=$3
  cp -R "$prefix/share/doc/loopless/examples/tutorial" "$project"
  chmod -R u+w "$project"
  ln -sfn "$prefix/bin/loopless" "$work/link"
  mkdir "$project/results"
  (
    cd "$project"
    { "$work/link" build -o results && "$work/link" run filter; } >results/out 2>results/err
    same "$(cat results/err)" "" "standard error"
  )
  quietly cmake -S "$project" -B "$project/b" -G "$generator" -DCMAKE_PREFIX_PATH="$prefix"
  rebuilds "$project/b" "converges.c filter.c filter.mx simulator.c simulator.mx" "first build"
  "$project/b/converges" >>"$project/results/out" || fail "the filter does not converge"
  quietly ctest --test-dir "$project/b" --no-tests=error
  grep -qF "# $(tail -n 1 "$project/results/out")" "$prefix/share/doc/loopless/docs/tutorial.md" ||
    fail "the tutorial shows another result"
  cmp "$project/results/filter.c" "$project/b/filter.loopless/filter.c"
  [ -d expected ] || cp -R "$project/results" expected
  diff -r expected "$project/results" || fail "$project differs"
}

check_rebuilds() {
  local project=$1 kalman=$1/deps/estimation/src/kalman.mx
  rebuilds "$project/b" "" "second build"
  edit 's/+ Q$/+ 2Q/' "$kalman"
  rebuilds "$project/b" "filter.c filter.mx" "editing a dependency"
  # At the end, since the C marks its source lines.
  edit '$a # A comment.' "$kalman"
  rebuilds "$project/b" "filter.mx" "editing a comment"
  sleep 1 && touch "$project/src/new.mx"
  rebuilds "$project/b" "filter.mx simulator.mx" "adding a file"
  sleep 1 && echo 'sin(x) = x' >"$project/src/new.mx"
  rebuilds "$project/b" "filter.c filter.mx simulator.c simulator.mx" "hiding a built-in"
  rebuilds "$project/b" "" "building again"
  mv "$kalman" "${kalman%.mx}2.mx"
  rebuilds "$project/b" "filter.c filter.mx" "renaming a file, which the C names"
  edit 's/9.81/1.62/' "$project/src/pendulum.mx"
  rebuilds "$project/b" "filter.c filter.mx simulator.c simulator.mx" "editing what both use"
}

check_options() {
  mkdir options
  cp "$1/share/doc/loopless/examples/kalman.mx" options
  echo '#include "kalman.h"
    int main() { void (*volatile f)() = (void (*)())avx2_kalman; return !f; }' >options/main.cpp
  cat >options/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(options CXX)
find_package(Loopless 0.1 REQUIRED)
foreach(t avx2 avx512 native)
  loopless_add_library(${t} SHARED kalman.mx TARGET ${t} FLOAT f32 LAYOUT row PREFIX ${t}_ BATCH)
endforeach()
add_executable(main main.cpp)
target_link_libraries(main avx2)
loopless_add_library(wrapped SHARED kalman.mx WRAP casadi eigen mex python)
loopless_add_library(matlab first.m PATH lib ARGS "[1; 2], struct('n', 2)" FIXED s.n NARGOUT 1 JACOBIAN y:x)
END
  mkdir options/lib
  echo 'function [y, z] = first(x, s), y = head(x, s.n); if nargout > 1, z = plot(y); end' >options/first.m
  echo 'function y = head(x, n), y = x(1:n) .^ 2;' >options/lib/head.m
  quietly cmake -S options -B options/b -G Ninja -DCMAKE_PREFIX_PATH="$1"
  quietly cmake --build options/b
  grep -q 'avx512_kalman_batch(.*float' options/b/avx512.loopless/kalman.h || fail "options are lost"
  for file in kalman.hpp mex/kalman/kalman_mex.c python/kalman/setup.py; do
    [ -f "options/b/wrapped.loopless/$file" ] || fail "WRAP gives no $file"
  done
  grep -q jac_kalman_sparsity_out options/b/libwrapped.so || fail "WRAP casadi is not in the library"
  grep -q dy_dx options/b/matlab.loopless/first.h || fail "MATLAB's options are lost"
  grep -q GOMP_parallel options/b/libavx2.so || fail "BATCH does not use OpenMP"
}

# The manual's own lines, in a subfolder of a project, build a batch that does not fuse, and verify.
check_cmake_manual() {
  mkdir -p manual/sub
  echo '@matexpr leg(c, a) = sqrt(c * c - a * a)' >manual/sub/ekf.mx
  echo '#include "ekf.h"
    int main(void) { double x = 0.1, y; leg_batch(1, &x, &x, &y); return y != 0; }' >manual/sub/app.c
  printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(manual C)' 'enable_testing()' \
    'add_subdirectory(sub)' >manual/CMakeLists.txt
  {
    echo 'add_executable(app app.c)'
    shown "$1" installation cmake | sed -e '/<name>/,$d' -e 's/ekf.mx)/ekf.mx BATCH)/'
    grep -o 'add_test([^`]*' "$1/share/doc/loopless/docs/installation.md"
    echo 'add_test(NAME app COMMAND app)'
  } >manual/sub/CMakeLists.txt
  quietly cmake -S manual -B manual-build -G Ninja -DCMAKE_PREFIX_PATH="$1" -DCMAKE_C_FLAGS="-O2 -march=native"
  rebuilds manual-build "app.c ekf.c ekf.mx" "a subfolder"
  rebuilds manual-build "" "a subfolder again"
  quietly ctest --test-dir manual-build --no-tests=error
}

check_launcher() (
  echo '1 + 1' >sum.mx
  for options in -XX:+UseG1GC '-Xmx200m -XX:+UseParallelGC' -Dfile.encoding=ISO-8859-1; do
    same "$(JAVA_TOOL_OPTIONS=$options "$1/bin/loopless" run sum.mx 2>&1)" 2 "JAVA_TOOL_OPTIONS=$options"
    same "$(_JAVA_OPTIONS=$options "$1/bin/loopless" run sum.mx 2>/dev/null)" 2 "_JAVA_OPTIONS=$options"
  done
  for kilobytes in 6000000 3400000 1900000; do
    ulimit -v $kilobytes
    same "$("$1/bin/loopless" run sum.mx 2>&1)" 2 "ulimit -v $kilobytes"
  done
  ulimit -v 1000000
  same "$("$1/bin/loopless" run sum.mx 2>&1 | cut -c 1-19)" "loopless: ulimit -v" "too low a limit"
)

# With no instances the launcher needs no GPU.
check_cuda() {
  mkdir cuda
  echo '@matexpr twice(x::SVector{2}) = 2x' >cuda/twice.mx
  echo '#include "twice.h"
    int main(void) { return twice_batch(0, NULL, NULL, NULL); }' >cuda/main.c
  cat >cuda/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(gpu C ${LANGUAGE})
find_package(Loopless REQUIRED)
foreach(kind STATIC SHARED OBJECT)
  loopless_add_library(${kind}_twice ${kind} twice.mx TARGET cuda)
  add_executable(${kind}_main main.c)
  target_link_libraries(${kind}_main ${kind}_twice)
endforeach()
END
  cmake -S cuda -B cuda/without -G Ninja -DCMAKE_PREFIX_PATH="$1" >cuda/log 2>&1 && fail "CUDA is not asked for"
  grep -q 'enable_language(CUDA)' cuda/log || fail "the advice to enable CUDA"
  command -v nvcc >/dev/null || return 0
  quietly cmake -S cuda -B cuda/b -G Ninja -DCMAKE_PREFIX_PATH="$1" -DLANGUAGE=CUDA
  quietly cmake --build cuda/b
  for kind in STATIC SHARED OBJECT; do quietly "cuda/b/${kind}_main"; done
}

check_notices() {
  for notice in antlr4 antlr3 stringtemplate4 treelayout icu4j; do
    grep -qi 'copyright' "$1/share/doc/loopless/notices/$notice.txt" || fail "the notice of $notice"
  done
}

check_manuals() {
  LC_ALL=C.UTF-8 man --warnings -l "$1/share/man/man1/loopless.1" >man.txt 2>man.err
  same "$(cat man.err)" "" "the man page's warnings"
  grep -q -- --depfile man.txt || fail "the man page lacks a flag"
  same "$(bash -c '. "$0"; COMP_LINE="loopless compile --target av"; COMP_WORDS=($COMP_LINE)
    COMP_CWORD=3; _complete_loopless 2>/dev/null; echo "${COMPREPLY[*]}"' \
    "$1/share/bash-completion/completions/loopless")" "avx2 avx512" "completion"
}

# Prints the blocks with a tag from a page of an installation's manual.
shown() { sed -n '/^```'"$3"'$/,/^```$/{/```/!p;}' "$1/share/doc/loopless/docs/$2.md"; }

# The manual's rules for make or Ninja follow an include, and then have nothing to do.
check_depfile() (
  export PATH=$1/bin:$PATH
  mkdir -p "$2/a=b&c'd" && cd "$2"
  gain="a=b&c'd/gain.mx"
  shown "$1" projects "$2" >rules
  echo 'const GAIN = 2.5' >"$gain"
  printf 'include("%s")\n@matexpr f(x) = GAIN * x\n' "$gain" >ekf.mx
  quietly "$2" -f rules ekf.c
  edit 's/2.5/3.5/' "$gain"
  quietly "$2" -f rules ekf.c
  grep -qF 3.5 ekf.c || fail "$2 misses an included file"
  quietly "$2" -f rules ekf.c
  grep -qE 'is up to date|no work to do' "$work/log" || fail "$2 builds again"
)

check_java_api() {
  shown "$1" java-api java >Example.java
  LC_ALL=C.UTF-8 "$JAVA_17/bin/java" -cp "$1/lib/loopless/loopless.jar" Example.java \
    "$1/share/doc/loopless/examples/tutorial/src/filter.mx" >example.h
  grep -q '^void track(' example.h || fail "the example of the Java API"
}

check_class_archive() {
  LOOPLESS_JAVA_OPTS=-Xlog:class+load "$1/bin/loopless" --version >classes.txt
  grep -q 'cli.Main source: shared' classes.txt || fail "$1 does not use its archive of classes"
  ! grep -q 'dev.loopless.*[$][$]Lambda' classes.txt || fail "$1 generates its lambdas as it runs"
}

unpacked="$work/the archivé" cloned="$work/the cloné"
mkdir "$unpacked"
tar -xzf "$archive" -C "$unpacked" --strip-components=1
git clone -q "file://$repository" "clone é"
JAVA_HOME=$JAVA_25 quietly make -C "clone é" install PREFIX="$cloned"
rm -rf "clone é"
chmod -R a-w "$unpacked" "$cloned"

JAVA_HOME=$JAVA_25 check_class_archive "$cloned"
check_manuals "$unpacked"
check_notices "$unpacked"
check_cuda "$unpacked"
check_java_api "$unpacked"
check_cmake_manual "$unpacked"
check_depfile "$unpacked" make
check_depfile "$unpacked" ninja
[ "$(uname -m)" != x86_64 ] || check_options "$unpacked"
for i in 0 1; do
  export JAVA_HOME=${javas[i]}
  check_launcher "$unpacked"
  use_tutorial "$unpacked" "$work/make $i é=&'" "Unix Makefiles"
  # Before 1.12, Ninja cannot read & or ' in the C compiler's own depfiles.
  use_tutorial "$cloned" "$work/ninja $i é=" Ninja
done
check_rebuilds "$work/make 1 é=&'"
check_rebuilds "$work/ninja 1 é="
echo "installation: all checks passed"
