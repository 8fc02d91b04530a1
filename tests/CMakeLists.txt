find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# The event generator, which needs libc alone.
file(GLOB shop_sources CONFIGURE_DEPENDS support/shop*.c)
add_library(shop STATIC ${shop_sources})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
list(REMOVE_ITEM support_sources ${shop_sources})
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC shop ga4_internal ${CMOCKA_LIBRARY})

# Each test_*.c is a program of its own.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_subdirectory(bench)
add_subdirectory(fuzz)

# For python/test_parquet.py.
add_executable(write_table output/write_table.c)
target_link_libraries(write_table PRIVATE ga4_internal)

# For python/test_codecs.py.
add_executable(decompress formats/decompress.c)
target_link_libraries(decompress PRIVATE test_support)

# abi/test_installation.py builds this against an installation; it is here for the linters.
add_library(own_cjson OBJECT abi/own_cjson.c)
target_include_directories(own_cjson PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib/vendor/cjson)

# A locale for test_host, which skips that test where glibc's locale sources (Debian's `locales`) are missing.
if(EXISTS /usr/share/i18n/locales/tr_TR)
  add_custom_command(
    OUTPUT ${PROJECT_BINARY_DIR}/locales/tr_TR.UTF-8/LC_NUMERIC
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/locales
    COMMAND localedef -i tr_TR -f UTF-8 ${PROJECT_BINARY_DIR}/locales/tr_TR.UTF-8)
  target_sources(test_host PRIVATE ${PROJECT_BINARY_DIR}/locales/tr_TR.UTF-8/LC_NUMERIC)
endif()
