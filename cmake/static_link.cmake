# Loading the dependencies as shared libraries takes longer than all else that a short run does. The
# installed package reads this file too.

option(HIVEBASE_STATIC_LINK "Let hivebase_link_statically use the dependencies' static libraries" ON)

if(TARGET RocksDB::rocksdb)
  get_target_property(hivebase_rocksdb_archive RocksDB::rocksdb LOCATION)
  set_property(GLOBAL PROPERTY HIVEBASE_ROCKSDB_ARCHIVE ${hivebase_rocksdb_archive})
endif()

# Puts the archives that lie beside RocksDB's ahead of the shared libraries, which the linker then
# finds no need for. A distribution that ships no archives gets the shared libraries.
function(hivebase_link_statically target)
  get_property(rocksdb GLOBAL PROPERTY HIVEBASE_ROCKSDB_ARCHIVE)
  if(NOT HIVEBASE_STATIC_LINK OR NOT rocksdb OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
  endif()
  cmake_path(GET rocksdb PARENT_PATH folder)
  # A shared Abseil, as conda-forge's is, brings its own C++ runtime.
  if(NOT EXISTS ${folder}/libabsl_status.a)
    return()
  endif()
  set(patterns rocksdb absl_* gflags snappy lz4 zstd z bz2 pcre2-8 utf8proc crypto protobuf-lite thrift
               edit tinfo bsd md)
  list(TRANSFORM patterns REPLACE ".+" "${folder}/lib\\0.a")
  file(GLOB archives ${patterns})
  list(JOIN archives "," archives)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  set(ours ${libraries})
  list(FILTER ours INCLUDE REGEX "^hivebase")
  list(FILTER libraries EXCLUDE REGEX "^hivebase")
  set_target_properties(${target} PROPERTIES
    LINK_LIBRARIES "${ours};$<LINK_GROUP:RESCAN,${archives}>;${libraries}")
  target_link_options(${target} PRIVATE -Wl,--as-needed -Wl,--gc-sections -static-libstdc++ -static-libgcc)
endfunction()
