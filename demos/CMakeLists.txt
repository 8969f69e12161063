# Each demo exits with 0 only if what it sets out to show is so.
foreach(name two_routes wrong_verdict convergence cover custom_kernel)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE hullsvm::hullsvm)
  add_test(NAME demo_${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
