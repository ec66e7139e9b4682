# cmake -DOUTPUT=FILE -DNAMES=LIST -DFILES=LIST -P embed_page.cmake defines PageFile().
set(arrays "")
set(cases "")
foreach(name path IN ZIP_LISTS NAMES FILES)
  string(MAKE_C_IDENTIFIER "k_${name}" array)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND arrays "constexpr char ${array}[] = {${bytes}};\n")
  string(APPEND cases "  if (name == \"${name}\") return {${array}, sizeof ${array}};\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"tools/view/server/page_files.h\"
namespace tusk::tools::view {
${arrays}
std::string_view PageFile(std::string_view name) {
${cases}  return {};
}
}
")
