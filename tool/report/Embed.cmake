# Writes each of FILES to OUTPUT as a C++ initializer: {"name", "contents"},
# A page of the manual also comes as NAME.standalone.md and NAME.html, which lead to no other file.
set(entries "")
function(embed name text)
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(entries "${entries}{\"${name}\", \"${bytes}\"},\n" PARENT_SCOPE)
endfunction()

foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" text)
  embed("${name}" "${text}")
  if(NOT name MATCHES "^(.*)[.]md$")
    continue()
  endif()
  set(check "${CMAKE_MATCH_1}")

  set(words "\\[([^][]+)\\]")
  set(section "(#[a-z0-9-]+)")
  string(REGEX REPLACE "${words}\\(${section}\\)" "\\1" text "${text}")
  string(REGEX REPLACE "${words}\\(([a-z0-9-]+)[.]md${section}?\\)"
         "\\1 (`mpilint --explain \\2`)" text "${text}")
  string(REGEX REPLACE "${words}\\([.][.]/([a-z0-9-]+[.]md)${section}?\\)"
         "\\1 (`\\2` in the manual)" text "${text}")
  embed("${check}.standalone.md" "${text}")

  file(WRITE "${OUTPUT}.md" "${text}")
  execute_process(COMMAND "${CMARK}" --extension table "${OUTPUT}.md" OUTPUT_VARIABLE html
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "<h1>[^\n]*\n" "" html "${html}")
  string(REGEX REPLACE "<(/?)h[23]>" "<\\1h4>" html "${html}")
  embed("${check}.html" "${html}")
endforeach()
file(WRITE "${OUTPUT}" "${entries}")
