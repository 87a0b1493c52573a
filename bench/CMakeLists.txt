find_package(benchmark REQUIRED)

# The baseline for a whole process: a small program that loads RocksDB as a shared library.
add_executable(minimal_rocksdb minimal_rocksdb.cc ${PROJECT_SOURCE_DIR}/engine/storage/store_options.cc
               ${PROJECT_SOURCE_DIR}/engine/storage/read_failures.cc)
hivebase_configure(minimal_rocksdb)
target_include_directories(minimal_rocksdb PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(minimal_rocksdb PRIVATE ${HIVEBASE_ROCKSDB})

add_executable(hivebase_bench ${PROJECT_SOURCE_DIR}/tests/support/temporary_directory.cc)
hivebase_add_sources(hivebase_bench embedded)
target_link_libraries(hivebase_bench PRIVATE hivebase benchmark::benchmark ${HIVEBASE_PRIVATE_LIBRARIES})
target_compile_definitions(hivebase_bench PRIVATE
  HIVEBASE_PROGRAM="$<TARGET_FILE:hivebase_program>" MINIMAL_ROCKSDB="$<TARGET_FILE:minimal_rocksdb>")
add_dependencies(hivebase_bench hivebase_program minimal_rocksdb)

add_executable(side_by_side_cycle side_by_side/cycle.cc)
hivebase_configure(side_by_side_cycle)
target_link_libraries(side_by_side_cycle PRIVATE hivebase)
hivebase_link_statically(side_by_side_cycle)

add_executable(hivebase_wide)
hivebase_add_sources(hivebase_wide wide)
target_link_libraries(hivebase_wide PRIVATE hivebase ${HIVEBASE_PRIVATE_LIBRARIES})
hivebase_link_statically(hivebase_wide)
add_dependencies(hivebase_wide hivebase_program)
