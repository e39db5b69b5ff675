# Fills the man page from the program's own help, so that the two cannot disagree.
# Runs at install time, with PROGRAM, VERSION and OUTPUT set.

execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\\" "\\e" help "${help}")
string(REPLACE "-" "\\-" help "${help}")
if(NOT help MATCHES "Usage: (.*)\n\nOptions:(.*)\nExit status: (.*)\n$")
  message(FATAL_ERROR "The help has no usage, options and exit status:\n${help}")
endif()
set(USAGE "${CMAKE_MATCH_1}")
set(OPTIONS "${CMAKE_MATCH_2}")
set(EXIT_STATUS "${CMAKE_MATCH_3}")

# The forms alone, without what the help says beside them.
string(REGEX MATCHALL "webcl..host( [^ \n]+)+" forms "${USAGE}")
list(JOIN forms "\n" USAGE)
string(REGEX REPLACE "\n([^ \n][^\n]*):\n" "\n.SS \\1\n" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)[ \n]+" "\n.TP\n.B \\1\n\\\\&" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n[ \n]+" "\n" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/webcl-host.1.in ${OUTPUT} @ONLY)
