# The Python package loads this and libga4_cli, which holds the library and the command.
add_library(ga4_python SHARED native/held.c native/relay.c)
target_include_directories(ga4_python PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_target_properties(ga4_python PROPERTIES C_VISIBILITY_PRESET hidden)
add_dependencies(ga4_python ga4_cli)
target_sources(ga4_cli PRIVATE native/dicts.c native/field_keys.c)
