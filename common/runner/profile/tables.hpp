// The three tables of `steps profile`: kernels and copies, API calls, unified memory.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "system/text.hpp"

namespace steps {

using TableRow = std::map<std::string, std::string>;  // the cells, by the headings of their columns

// Shows the `columns` of each row. The last is the name, which can be long; the others are numbers.
std::string column_table(const std::string& title, const Strings& columns, const std::vector<TableRow>& rows);

// Takes the simulator's counters file, or the profiler's, which adds times (common/bench/profiler/trace.hpp).
// Times are shown only if the file has them. Throws an Error if it has another shape.
std::string profile_tables(const std::string& counters_json);

}  // namespace steps
