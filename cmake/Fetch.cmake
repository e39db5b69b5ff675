# webcl_fetch(npm|v8) does what ./run would have done, for a checkout that FetchContent or npm made.
function(webcl_fetch dependency)
  if(WEBCL_FETCH_DEPENDENCIES)
    execute_process(COMMAND bash ${PROJECT_SOURCE_DIR}/scripts/fetch.sh ${dependency})
  endif()
endfunction()
