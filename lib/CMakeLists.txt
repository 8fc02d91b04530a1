file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

include(config/source_categories.cmake)
write_source_categories(${CMAKE_CURRENT_SOURCE_DIR}/config/source-categories.csv
                        ${CMAKE_CURRENT_BINARY_DIR}/source_categories.inc)

add_library(ga4_objects OBJECT ${sources})
target_include_directories(ga4_objects PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}
                                              ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(ga4_objects PRIVATE ENABLE_LOCALES)
# A distribution's -flto would put intermediate code into the static library, whose names could not be made local.
target_compile_options(ga4_objects PRIVATE -fno-lto)
target_link_libraries(ga4_objects PUBLIC Threads::Threads ${system_libraries})
set_target_properties(ga4_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# With every internal name still visible, for the tests.
add_library(ga4_internal STATIC EXCLUDE_FROM_ALL)
target_link_libraries(ga4_internal PUBLIC ga4_objects)

add_library(ga4 SHARED)
target_link_libraries(ga4 PRIVATE ga4_objects)
# The SONAME's number changes only when the ABI breaks, whatever the version is.
set_target_properties(ga4 PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
if(NOT APPLE)
  target_link_options(ga4 PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/ga4.map")
  set_target_properties(ga4 PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/ga4.map)
endif()

# An archive has no hidden names, so the objects are joined into one, in which those names can be made local.
# Otherwise cJSON and our own functions would clash with the host's.
if(APPLE)
  # Apple's linker makes them local as it joins.
  set(join ${CMAKE_C_COMPILER} -nostdlib)
  foreach(architecture ${CMAKE_OSX_ARCHITECTURES})
    list(APPEND join -arch ${architecture})
  endforeach()
  if(CMAKE_OSX_DEPLOYMENT_TARGET)
    list(APPEND join -mmacosx-version-min=${CMAKE_OSX_DEPLOYMENT_TARGET})
  endif()
  set(localize "")
else()
  set(join ${CMAKE_LINKER})
  set(localize COMMAND ${CMAKE_OBJCOPY} --localize-hidden ga4.o)
endif()
add_custom_command(
  OUTPUT ga4.o
  COMMAND ${join} -r -o ga4.o $<TARGET_OBJECTS:ga4_objects> ${localize}
  DEPENDS ga4_objects $<TARGET_OBJECTS:ga4_objects>
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(ga4_static STATIC ga4.o)
target_link_libraries(ga4_static INTERFACE Threads::Threads ${system_libraries})
set_target_properties(ga4_static PROPERTIES OUTPUT_NAME ga4 LINKER_LANGUAGE C)

foreach(library ga4 ga4_static)
  add_library(ga4::${library} ALIAS ${library})
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
install(TARGETS ga4 ga4_static EXPORT ga4-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
