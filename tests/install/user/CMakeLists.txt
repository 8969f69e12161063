# A project that uses hullsvm: installed, or fetched from HULLSVM_URL.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

if(HULLSVM_URL)
  include(FetchContent)
  FetchContent_Declare(hullsvm GIT_REPOSITORY ${HULLSVM_URL} GIT_TAG ${HULLSVM_TAG})
  FetchContent_MakeAvailable(hullsvm)
else()
  find_package(hullsvm 0.2 REQUIRED)
endif()

add_executable(user user.cpp)
target_link_libraries(user PRIVATE hullsvm::hullsvm)
