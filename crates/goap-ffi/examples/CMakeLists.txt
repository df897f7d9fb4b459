# A project that uses the library as a game would. Run its programs in fixtures/.
cmake_minimum_required(VERSION 3.20)
project(goap_examples LANGUAGES C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(MORE_SOURCES "" CACHE STRING "Other programs of one file each, such as the manual's")

add_subdirectory(.. goap)

foreach(source patrol_chase.c patrol_chase.cpp ${MORE_SOURCES})
    cmake_path(GET source FILENAME name)
    string(MAKE_C_IDENTIFIER "${name}" name)
    foreach(linkage static shared)
        add_executable(${name}_${linkage} "${source}")
        target_link_libraries(${name}_${linkage} PRIVATE goap::${linkage})
        target_compile_options(${name}_${linkage} PRIVATE
            "$<IF:$<BOOL:${MSVC}>,/W4;/WX,-Wall;-Wextra;-Wpedantic;-Wconversion;-Wshadow;-Werror>")
    endforeach()
endforeach()
