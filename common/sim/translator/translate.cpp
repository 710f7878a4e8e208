#include "translator/translate.hpp"

#include "translator/fast_needs.hpp"
#include "translator/rewrites.hpp"
#include "translator/unsupported.hpp"

namespace sim::translator {
namespace {

// Runs before the constructors of the program's globals, which may make mistakes too.
std::string announcement(const Source& source, Mode mode) {
    std::string calls;
    if (mode == Mode::fast) {
        calls = reads_active_mask(source) ? " cudasim_run_fast(true);" : " cudasim_run_fast(false);";
    } else if (mode == Mode::estimating) {
        calls = " cudasim_run_estimating();";
    }
    for (const SourceFile& file : source.files()) {
        if (!file.system && file.name.rfind("\"<", 0) != 0) {
            calls += " cudasim_own_file(" + file.name + ");";
        }
    }
    return "\n# 1 \"<simulator>\" 3\nextern \"C\" int cudasim_own_file(const char*);\n"
           "extern \"C\" void cudasim_run_fast(bool);\nextern \"C\" void cudasim_run_estimating();\n"
           "__attribute__((constructor(101))) static void sim_announce_files() {" +
           calls + " }\n";
}

}  // namespace

std::string translate(std::string_view preprocessed, Mode mode) {
    const Source source(preprocessed);
    const Outline declarations = outline(source);
    refuse_unsupported(source, declarations);
    Edits edits(source);
    const bool checked = mode == Mode::checked;
    if (mode == Mode::estimating) {
        unroll_loops(source, declarations, edits);
    } else if (checked || may_spin(source)) {
        rewrite_loops(source, declarations, edits, mode);
    }
    rewrite_functions(source, declarations, edits);
    if (checked) {
        rewrite_unset_locals(source, declarations, edits);
        rewrite_dynamic_shared(source, declarations, edits);
    }
    rewrite_variables(source, declarations, edits, mode);
    if (checked) {
        rewrite_local_arrays(source, declarations, edits);
    }
    rewrite_launches(source, declarations, edits);
    rewrite_braced_stores(source, declarations, edits);
    rewrite_inline_ptx(source, declarations, edits);
    return edits.apply() + announcement(source, mode);
}

std::string announce_files(std::string_view preprocessed, Mode mode) {
    const Source source(preprocessed);
    refuse_unsupported(source, {});
    return std::string(preprocessed) + announcement(source, mode);
}

}  // namespace sim::translator
