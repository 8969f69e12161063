file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cli/")

# CGAL's flags, such as -frounding-math, slow other code down, so its users are built apart.
set(cgal_sources ${CMAKE_CURRENT_SOURCE_DIR}/geometry/convex_hull.cpp
                 ${CMAKE_CURRENT_SOURCE_DIR}/qp/simplex.cpp)
list(REMOVE_ITEM sources ${cgal_sources})
add_library(hullsvm_cgal OBJECT ${cgal_sources})
target_include_directories(hullsvm_cgal PRIVATE . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(hullsvm_cgal PRIVATE CGAL::CGAL fmt::fmt)

set_source_files_properties(data/generate.cpp PROPERTIES
  COMPILE_OPTIONS -ffp-contract=off SKIP_PRECOMPILE_HEADERS ON)
add_library(hullsvm STATIC ${sources} $<TARGET_OBJECTS:hullsvm_cgal>)
add_library(hullsvm::hullsvm ALIAS hullsvm)
target_compile_features(hullsvm PUBLIC cxx_std_20)
target_include_directories(hullsvm PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_precompile_headers(hullsvm PRIVATE ${common_headers})
target_link_libraries(hullsvm
  PUBLIC Boost::headers hullsvm::gmp
  PRIVATE hullsvm::mpfr Boost::locale Boost::iostreams ZLIB::ZLIB hwy::hwy TBB::tbb fmt::fmt
          "$<BUILD_INTERFACE:Eigen3::Eigen;FastFloat::fast_float;nlohmann_json::nlohmann_json>")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(hullsvm_cli ${cli_sources})
set_target_properties(hullsvm_cli PROPERTIES
  OUTPUT_NAME hullsvm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(hullsvm_cli PRIVATE .)
target_precompile_headers(hullsvm_cli PRIVATE ${common_headers})
target_compile_definitions(hullsvm_cli PRIVATE HULLSVM_VERSION="${PROJECT_VERSION}")
target_link_libraries(hullsvm_cli PRIVATE hullsvm CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
