# Copies each lesson's exercise files to tests/NN_name/starter/FILE.shipped, where the suite finds the starter
# whatever a student has done to the lesson since.
#
#   cmake -P common/cmake/snapshot_starters.cmake              after changing a starter
#   cmake -DCHECK=ON -P common/cmake/snapshot_starters.cmake   changes nothing; fails if a snapshot is stale
#
# -DLESSON=04 limits either to one lesson.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/lesson_arguments.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/own_lessons.cmake")
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

function(snapshot root lesson file)
    set(starter "lessons/${lesson}/${file}")
    set(shipped "tests/${lesson}/starter/${file}.shipped")
    execute_process(COMMAND "${CMAKE_COMMAND}" -E compare_files "${root}/${starter}" "${root}/${shipped}"
        RESULT_VARIABLE differs OUTPUT_QUIET ERROR_QUIET)
    if(differs AND CHECK)
        message(SEND_ERROR "${shipped} is stale. Run: cmake -P common/cmake/snapshot_starters.cmake")
    elseif(differs)
        configure_file("${root}/${starter}" "${root}/${shipped}" COPYONLY)
        message(STATUS "Wrote ${shipped}")
    endif()
endfunction()

# Stands in for the real add_lesson(), so that a lesson's CMakeLists.txt stays the one list of its files.
function(add_lesson)
    _steps_parse_lesson_arguments()
    get_filename_component(lesson "${CMAKE_CURRENT_LIST_DIR}" NAME)
    foreach(file IN LISTS lesson_EXERCISE)
        snapshot("${home}" ${lesson} "${file}")
    endforeach()
endfunction()

set(PROJECT_SOURCE_DIR "${root}")
steps_find_own_lessons("${root}")
file(GLOB lessons RELATIVE "${root}/lessons" "${root}/lessons/*/CMakeLists.txt")
list(TRANSFORM lessons REPLACE "/CMakeLists.txt$" "")
list(APPEND lessons ${STEPS_OWN_LESSONS})
list(FILTER lessons INCLUDE REGEX "^${LESSON}")
list(LENGTH lessons count)
if(LESSON MATCHES "^[0-9][0-9]$" AND count GREATER 1)
    steps_newer_lessons("${root}" newer)
    list(REMOVE_ITEM lessons ${newer} "")
endif()
foreach(lesson IN LISTS lessons)
    steps_home_of(${lesson} home)
    include("${home}/lessons/${lesson}/CMakeLists.txt")
endforeach()
