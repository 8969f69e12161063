# What a program that links hullsvm needs. The installed package reads this file too.
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS locale iostreams)
find_package(ZLIB REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)

foreach(hullsvm_part gmp mpfr)
  if(NOT TARGET hullsvm::${hullsvm_part})
    find_path(HULLSVM_${hullsvm_part}_HEADERS ${hullsvm_part}.h REQUIRED)
    find_library(HULLSVM_${hullsvm_part}_LIBRARY ${hullsvm_part} REQUIRED)
    add_library(hullsvm::${hullsvm_part} UNKNOWN IMPORTED)
    set_target_properties(hullsvm::${hullsvm_part} PROPERTIES
      IMPORTED_LOCATION ${HULLSVM_${hullsvm_part}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${HULLSVM_${hullsvm_part}_HEADERS})
  endif()
endforeach()
