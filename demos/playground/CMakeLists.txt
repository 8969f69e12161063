# The page: the library as WebAssembly, the scripts and the style, all in one HTML file.

# Emscripten must see these libraries' headers, and none of the system's others.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(folder boost CGAL Eigen fast_float fmt hwy nlohmann)
  find_path(HULLSVM_HEADERS_${folder} ${folder} PATH_SUFFIXES eigen3 REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/include /usr/local/include $ENV{CONDA_PREFIX}/include NO_DEFAULT_PATH)
  file(CREATE_LINK ${HULLSVM_HEADERS_${folder}}/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()
find_program(ESBUILD esbuild REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(cli|exercise)/|_file.cpp$|/src/verify/|/src/model/(mercer|class_hulls)")
add_executable(engine ${sources} bridge.cpp)
target_include_directories(engine PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(engine SYSTEM PRIVATE ${headers})
target_compile_definitions(engine PRIVATE FMT_HEADER_ONLY CGAL_DISABLE_GMP
  CGAL_ALWAYS_ROUND_TO_NEAREST CGAL_DISABLE_ROUNDING_MATH_CHECK)
target_compile_options(engine PRIVATE -O2 -msimd128 -fexceptions)
# Parsing these is much of the work of compiling a file.
target_precompile_headers(engine PRIVATE <algorithm> <filesystem> <functional> <map> <optional> <span>
                          <variant> <boost/multiprecision/cpp_int.hpp> <fmt/format.h>)
target_link_options(engine PRIVATE -O2 -fexceptions -sSINGLE_FILE -sMODULARIZE -sEXPORT_NAME=loadEngine
  -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8388608 -sFILESYSTEM=0 -sEXPORTED_FUNCTIONS=_answer
  -sEXPORTED_RUNTIME_METHODS=ccall --no-entry)

file(GLOB page_parts CONFIGURE_DEPENDS page/* ../lesson/data/*)
set(HULLSVM_PAGE ${PROJECT_BINARY_DIR}/playground.html CACHE FILEPATH "Where the page is written")
add_custom_command(OUTPUT ${HULLSVM_PAGE}
  COMMAND ${ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/page/main.js --bundle --loader:.csv=text
          --outfile=bundle.js --log-level=warning
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/page -DPAGE=${HULLSVM_PAGE}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake
  DEPENDS engine ${page_parts} assemble.cmake)
add_custom_target(playground ALL DEPENDS ${HULLSVM_PAGE})
