# Each demo exits with 0 only if what it sets out to show is so.
foreach(name two_routes wrong_verdict convergence cover custom_kernel)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE hullsvm::hullsvm)
  add_test(NAME demo_${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# The playground's C++ is built natively too, so that the compiler's and the linter's checks see it.
add_library(playground_bridge OBJECT playground/bridge.cpp)
target_include_directories(playground_bridge PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(playground_bridge PRIVATE hullsvm fmt::fmt nlohmann_json::nlohmann_json)

add_test(NAME lesson_figures COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lesson/make-figures
         $<TARGET_FILE:hullsvm_cli> ${CMAKE_CURRENT_BINARY_DIR}/lesson)
