cmake_minimum_required(VERSION 3.16)
project(judge C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(VGAKIT REQUIRED IMPORTED_TARGET vgakit)

add_executable(judge judge.c)
target_link_libraries(judge PRIVATE PkgConfig::VGAKIT)
