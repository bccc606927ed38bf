# nirlayout_host_header(<target> SHADER <file>... OUTPUT <header> [OPTIONS <option>...]
#                       [GLSLANG_OPTIONS <option>...])
#
# Writes the C types of the shaders' blocks with `nirlayout struct`, whenever a shader changes, and
# lets <target> include <header>. A shader whose name does not end in .spv is GLSL, which
# glslangValidator first compiles to <file's name>.spv beside the header, or in a numbered folder
# there if an earlier shader of the project has that name. OPTIONS go to the inspector, and
# GLSLANG_OPTIONS, such as `--target-env vulkan1.3`, to the compiler.

# The build runs this file as a script, so that a failure leaves no half-written header behind.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE "${OUTPUT}" "${text}")
  return()
endif()

function(nirlayout_host_header target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "OUTPUT" "SHADER;OPTIONS;GLSLANG_OPTIONS")
  if(NOT given_SHADER OR NOT given_OUTPUT OR given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: nirlayout_host_header(<target> SHADER <file>... OUTPUT <header> "
                        "[OPTIONS ...] [GLSLANG_OPTIONS ...])")
  endif()
  if(NOT NIRLAYOUT_INSPECTOR)
    message(FATAL_ERROR "nirlayout_host_header needs the nirlayout command. Install it with "
                        "`cargo install`, or give its path in NIRLAYOUT_INSPECTOR.")
  endif()

  get_filename_component(header "${given_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(folder "${header}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")

  set(modules)
  foreach(shader IN LISTS given_SHADER)
    # As in add_custom_command, a relative input is a source if there is one, and else a built file.
    get_filename_component(module "${shader}" ABSOLUTE)
    if(NOT EXISTS "${module}")
      get_filename_component(module "${shader}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    if(NOT module MATCHES "\\.spv$")
      find_program(NIRLAYOUT_GLSLANG NAMES glslangValidator glslang NO_CMAKE_FIND_ROOT_PATH REQUIRED)
      set(source "${module}")
      get_filename_component(name "${source}" NAME)
      set(module "${folder}/${name}.spv")
      # Other calls may put their modules in the same folder.
      get_property(taken GLOBAL PROPERTY NIRLAYOUT_MODULES)
      if(module IN_LIST taken)
        list(LENGTH taken position)
        file(MAKE_DIRECTORY "${folder}/${position}")
        set(module "${folder}/${position}/${name}.spv")
      endif()
      set_property(GLOBAL APPEND PROPERTY NIRLAYOUT_MODULES "${module}")
      add_custom_command(
        OUTPUT "${module}"
        COMMAND "${NIRLAYOUT_GLSLANG}" --quiet -V ${given_GLSLANG_OPTIONS} "${source}"
                -o "${module}" --depfile "${module}.d"
        DEPENDS "${source}"
        DEPFILE "${module}.d"
        VERBATIM)
    endif()
    list(APPEND modules "${module}")
  endforeach()

  string(JOIN "$<SEMICOLON>" command "${NIRLAYOUT_INSPECTOR}" struct --lang c ${given_OPTIONS} ${modules})
  add_custom_command(
    OUTPUT "${header}"
    COMMAND "${CMAKE_COMMAND}" "-DCOMMAND=${command}" "-DOUTPUT=${header}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${modules} "${NIRLAYOUT_INSPECTOR}"
    VERBATIM)
  target_sources(${target} PRIVATE "${header}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" "${folder}")
endfunction()
