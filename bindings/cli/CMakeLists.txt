add_library(ga4_cli_objects OBJECT cli.c commands.c dbt.c forget.c options.c progress.c section.c summary.c tally.c
            terminal.c)
target_include_directories(ga4_cli_objects PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_target_properties(ga4_cli_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

add_executable(ga4_command main.c)
target_link_libraries(ga4_command PRIVATE ga4_cli_objects ga4_internal)
set_target_properties(ga4_command PROPERTIES OUTPUT_NAME ga4)
install(TARGETS ga4_command)

# The command as a function, with the whole library, for the Python package.
add_library(ga4_cli SHARED)
target_link_libraries(ga4_cli PRIVATE ga4_cli_objects ga4_objects)
