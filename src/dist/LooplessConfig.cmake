# find_package(Loopless) gives the executable target Loopless::loopless, and
#
#   loopless_add_library(<name> [STATIC | SHARED | OBJECT] <file.mx or file.m>...
#                        [TARGET <t>] [FLOAT f64|f32] [LAYOUT col|row] [PREFIX <p>] [BATCH]
#                        [OPTIMIZE speed|size] [WRAP <tool>...] [OPTIONS <more flags of loopless compile>...]
#                        [ARGS <list>] [NARGOUT <n>] [PATH <dir>...] [FIXED <place>...] [JACOBIAN <out:in>...])
#
# which makes a library of the files' kernels. What links it can include STEM.h.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(Loopless_FOUND FALSE)
  set(Loopless_NOT_FOUND_MESSAGE "Loopless needs CMake 3.20, whose generators all read depfiles")
  return()
endif()
cmake_policy(VERSION 3.20...3.25)

# The kernels are C, even in a project that is all C++.
enable_language(C)

if(NOT TARGET Loopless::loopless)
  file(REAL_PATH "${CMAKE_CURRENT_LIST_FILE}" _loopless_prefix)
  get_filename_component(_loopless_prefix "${_loopless_prefix}/../../../.." ABSOLUTE)
  add_executable(Loopless::loopless IMPORTED)
  set_target_properties(Loopless::loopless PROPERTIES
    IMPORTED_LOCATION "${_loopless_prefix}/bin/loopless"
    LOOPLESS_JAR "${_loopless_prefix}/lib/loopless/loopless.jar")
  unset(_loopless_prefix)
endif()

function(loopless_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg
    "STATIC;SHARED;OBJECT;BATCH" "TARGET;FLOAT;LAYOUT;PREFIX;OPTIMIZE;ARGS;NARGOUT"
    "WRAP;OPTIONS;PATH;FIXED;JACOBIAN")
  if(arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "loopless_add_library: ${arg_KEYWORDS_MISSING_VALUES} needs a value")
  elseif(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "loopless_add_library: ${name} needs at least one .mx or .m file")
  endif()

  set(kind "")
  foreach(word STATIC SHARED OBJECT)
    if(arg_${word})
      set(kind ${word})
    endif()
  endforeach()
  set(flags "")
  # The ; between a matrix's rows would part a list, and a line end would part the command.
  string(REPLACE ";" "$<SEMICOLON>" arg_ARGS "${arg_ARGS}")
  if(arg_ARGS MATCHES "\n")
    message(FATAL_ERROR "loopless_add_library: ARGS must be one line")
  endif()
  foreach(word TARGET FLOAT LAYOUT PREFIX OPTIMIZE ARGS NARGOUT PATH FIXED JACOBIAN)
    string(TOLOWER "--${word}" flag)
    foreach(value IN LISTS arg_${word})
      if(word STREQUAL "PATH")
        get_filename_component(value "${value}" ABSOLUTE)
      endif()
      list(APPEND flags "${flag}=${value}")
    endforeach()
  endforeach()
  if(arg_BATCH)
    list(APPEND flags --batch)
  endif()
  string(TOLOWER "${arg_WRAP}" wrappers)
  string(TOLOWER "${arg_TARGET}" target)
  set(extension c)
  if(target STREQUAL "cuda")
    if(NOT CMAKE_CUDA_COMPILER_LOADED)
      message(FATAL_ERROR "loopless_add_library: TARGET cuda needs enable_language(CUDA) before it")
    endif()
    set(extension cu)
  endif()

  add_library(${name} ${kind})
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.loopless")
  set(stems "")
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(file "${file}" ABSOLUTE)
    get_filename_component(stem "${file}" NAME_WLE)
    if(stem IN_LIST stems)
      message(FATAL_ERROR "loopless_add_library: two files of ${name} would both give ${stem}.h")
    endif()
    list(APPEND stems "${stem}")
    _loopless_generate(${name} "${file}" "${folder}" "${stem}" ${extension} "${wrappers}"
      ${flags} ${arg_OPTIONS})
  endforeach()

  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  if(target STREQUAL "cuda")
    # The header includes cuda_runtime_api.h, which only nvcc finds by itself.
    target_include_directories(${name} SYSTEM PUBLIC
      "$<BUILD_INTERFACE:${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}>")
  endif()
  target_compile_features(${name} PRIVATE c_std_99)
  _loopless_target_flags("${target}" c_flags)
  target_compile_options(${name} PRIVATE
    ${c_flags} "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>:-fno-math-errno>")
  # --batch and --shared may also come as OPTIONS.
  if(NOT target STREQUAL "cuda" AND "${flags};${arg_OPTIONS}" MATCHES "(^|;)--(batch|shared)")
    find_package(OpenMP QUIET COMPONENTS C)
    if(OpenMP_C_FOUND)
      # Libraries rather than the imported target, which an export or another folder may not know.
      separate_arguments(openmp_flags NATIVE_COMMAND "${OpenMP_C_FLAGS}")
      target_compile_options(${name} PRIVATE ${openmp_flags})
      target_link_libraries(${name} PUBLIC ${OpenMP_C_LIBRARIES})
    endif()
  endif()
  if(NOT WIN32)
    target_link_libraries(${name} PUBLIC m)
  endif()
endfunction()

# loopless writes drafts, which are copied only if they differ. So an edit that leaves the C as it
# was compiles nothing, and one that leaves the header as it was compiles none of its users.
function(_loopless_generate name file folder stem extension wrappers)
  set(draft "${folder}/drafts/${stem}")
  set(results "${folder}/${stem}.${extension}" "${folder}/${stem}.h")
  # Paths in the depfile are relative to the build folder, whose own name Ninja may not be able to read.
  file(RELATIVE_PATH drafts "${CMAKE_CURRENT_BINARY_DIR}" "${folder}/drafts")
  get_target_property(jar Loopless::loopless LOOPLESS_JAR)
  set(copied "${draft}.${extension}" "${draft}.h")
  set(suffix_casadi _casadi.c)
  set(suffix_eigen .hpp)
  set(suffix_ceres _ceres.hpp)
  set(wrap_flags "")
  set(apart "")
  foreach(wrapper IN LISTS wrappers)
    if(DEFINED suffix_${wrapper})
      list(APPEND wrap_flags "--wrap=${wrapper}")
      list(APPEND copied "${draft}${suffix_${wrapper}}")
      list(APPEND results "${folder}/${stem}${suffix_${wrapper}}")
    else()
      # pip and mex do their own building, so each gets a folder with all that it needs.
      list(APPEND apart COMMAND Loopless::loopless compile "${file}"
        -o "${folder}/${wrapper}/${stem}" "--wrap=${wrapper}" ${ARGN})
    endif()
  endforeach()
  add_custom_command(
    OUTPUT ${copied}
    BYPRODUCTS ${results}
    COMMAND Loopless::loopless compile "${file}" -o "${drafts}" "--depfile=${drafts}/${stem}.d"
      ${wrap_flags} ${ARGN}
    ${apart}
    COMMAND "${CMAKE_COMMAND}" -E touch ${copied}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${copied} "${folder}"
    DEPENDS "${file}" "${jar}"
    DEPFILE "${draft}.d"
    COMMENT "Generating ${stem}.${extension} and ${stem}.h"
    VERBATIM)
  target_sources(${name} PRIVATE "${draft}.h" ${results})
endfunction()

# The flags that a target's code names in its #error.
function(_loopless_target_flags target result)
  set(flags "")
  if(target STREQUAL "avx2")
    set(flags -mavx2 -mfma)
  elseif(target STREQUAL "avx512")
    set(flags -mavx512f -mavx512dq -mavx512vl -mfma)
  elseif(target STREQUAL "native" AND CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "loopless_add_library: native is this machine; name a TARGET to cross-compile")
  elseif(target STREQUAL "native" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    set(flags -march=native)
  endif()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()
