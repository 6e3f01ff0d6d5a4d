cmake_minimum_required(VERSION 4.4)
project(judge C)
set(CMAKE_C_STANDARD 23)

find_package(PkgConfig REQUIRED)
pkg_check_modules(VGAKIT REQUIRED IMPORTED_TARGET vgakit)

add_executable(judge judge.c)
target_link_libraries(judge PRIVATE PkgConfig::VGAKIT)
