find_package(Catch2 REQUIRED)
find_path(LIBSVM_HEADERS svm.h PATH_SUFFIXES libsvm REQUIRED)
find_library(LIBSVM_LIBRARY svm REQUIRED)

# The peers that tests and benchmarks compare with.
add_library(hullsvm_peers STATIC peers/cgal_distance.cpp peers/cgal_qp.cpp peers/libsvm.cpp)
target_include_directories(hullsvm_peers PUBLIC .)
target_include_directories(hullsvm_peers SYSTEM PRIVATE ${LIBSVM_HEADERS})
target_link_libraries(hullsvm_peers PUBLIC hullsvm PRIVATE CGAL::CGAL ${LIBSVM_LIBRARY})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(hullsvm_tests ${sources})
add_dependencies(hullsvm_tests hullsvm_cli)
target_include_directories(hullsvm_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(hullsvm_tests PRIVATE
  HULLSVM_SOURCE="${PROJECT_SOURCE_DIR}" HULLSVM_PROGRAM="$<TARGET_FILE:hullsvm_cli>"
  $<$<BOOL:${HULLSVM_SANITIZE}>:HULLSVM_SANITIZED>)
target_precompile_headers(hullsvm_tests PRIVATE ${common_headers} support/catch.hpp)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_compile_options(hullsvm_tests PRIVATE -O1) # The library does the work; this builds sooner.
target_link_libraries(hullsvm_tests PRIVATE
  hullsvm_peers Catch2::Catch2 hwy::hwy fmt::fmt nlohmann_json::nlohmann_json)

# One test for each folder, whose cases carry its name as their tag.
file(GLOB_RECURSE test_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "")
list(REMOVE_DUPLICATES test_files)
list(REMOVE_ITEM test_files reference) # It needs data that the project does not ship.
foreach(folder IN LISTS test_files)
  add_test(NAME ${folder} COMMAND hullsvm_tests "[${folder}]")
endforeach()

foreach(target avx2 baseline)
  add_test(NAME all_on_${target} COMMAND hullsvm_tests "~[cli]~[exercise]~[reference]")
  set_tests_properties(all_on_${target} PROPERTIES ENVIRONMENT HULLSVM_TEST_TARGET=${target})
endforeach()

if(HULLSVM_INSTALL)
  foreach(way install package)
    add_test(NAME ${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check ${way} ${PROJECT_BINARY_DIR})
  endforeach()
endif()
