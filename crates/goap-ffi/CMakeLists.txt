# Builds the library with cargo, and gives the targets goap::static and goap::shared:
#
#   add_subdirectory(stable-goap/crates/goap-ffi)
#   target_link_libraries(game PRIVATE goap::static)
cmake_minimum_required(VERSION 3.20)
project(goap LANGUAGES C)

find_program(GOAP_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" DOC "Rust's build tool, from https://rustup.rs" REQUIRED)
set(GOAP_PROFILE release CACHE STRING "The cargo profile: release or dev")
set(GOAP_TARGET "" CACHE STRING "The Rust target, if it is not this machine")
set(GOAP_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

string(REGEX REPLACE "^dev$" debug profile_folder "${GOAP_PROFILE}")
cmake_path(APPEND GOAP_TARGET_DIR ${GOAP_TARGET} "${profile_folder}" OUTPUT_VARIABLE built)
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}goap_ffi${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}goap_ffi${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(products "${static}" "${shared}")
if(WIN32)
    list(APPEND products "${shared}.lib")
endif()
if(GOAP_TARGET)
    set(target_option --target "${GOAP_TARGET}")
endif()

# It always runs, since cargo knows best what is out of date.
add_custom_target(goap_cargo ALL
    COMMAND "${GOAP_CARGO}" build --locked --package goap-ffi --profile "${GOAP_PROFILE}"
            --target-dir "${GOAP_TARGET_DIR}" ${target_option}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS ${products}
    USES_TERMINAL VERBATIM)

add_library(goap::static STATIC IMPORTED GLOBAL)
add_library(goap::shared SHARED IMPORTED GLOBAL)
set_target_properties(goap::static PROPERTIES IMPORTED_LOCATION "${static}")
set_target_properties(goap::shared PROPERTIES IMPORTED_LOCATION "${shared}" IMPORTED_NO_SONAME TRUE)
foreach(library goap::static goap::shared)
    add_dependencies(${library} goap_cargo)
    target_include_directories(${library} INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
endforeach()

# What Rust's standard library needs of the system.
if(WIN32)
    set_target_properties(goap::shared PROPERTIES IMPORTED_IMPLIB "${shared}.lib")
    target_link_libraries(goap::static INTERFACE ntdll userenv ws2_32 dbghelp)
else()
    find_package(Threads REQUIRED)
    target_link_libraries(goap::static INTERFACE ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
endif()
