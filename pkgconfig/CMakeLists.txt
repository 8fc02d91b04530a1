# What `cmake --install` puts in place. Nothing installed names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ga4 TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/lib/vendor/cjson/LICENSE TYPE DOC RENAME LICENSE.cJSON)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ga4)
install(EXPORT ga4-targets NAMESPACE ga4:: DESTINATION ${package_dir})
write_basic_package_version_file(ga4-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ga4-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/ga4-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" up_to_prefix ${up_to_prefix})
file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN system_libraries " -l" private_libraries)
configure_file(ga4.pc.in ga4.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ga4.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
