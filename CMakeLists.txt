cmake_minimum_required(VERSION 3.16)

file(STRINGS include/ga4/base.h version_line REGEX "define GA4_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(ga4 VERSION ${version} DESCRIPTION "Google Analytics 4 export events in, tables out" LANGUAGES C)

option(GA4_WERROR "Treat warnings as errors" OFF)
option(GA4_TESTS "Build the tests (they need cmocka) and the benchmark programs" OFF)
set(GA4_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

# Under add_subdirectory these are the host's to choose.
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Fused multiply-adds would make results differ between processors.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off $<$<BOOL:${GA4_WERROR}>:-Werror>)
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
if(GA4_SANITIZE)
  add_compile_options(-fsanitize=${GA4_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${GA4_SANITIZE})
endif()

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
include(GNUInstallDirs)
# The parts of libc that are kept in files of their own.
set(system_libraries m)
if(APPLE)
  list(APPEND system_libraries iconv)
endif()

add_subdirectory(lib)
add_subdirectory(pkgconfig)
add_subdirectory(bindings/cli)
add_subdirectory(bindings/python)
if(GA4_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
