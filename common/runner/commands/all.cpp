// The list of commands, in the order of --help.
#include "commands/command_line.hpp"

#define ADD(command)                 \
    extern const Subcommand command; \
    commands.push_back(command)

namespace steps {

std::vector<Subcommand> all_commands() {
    std::vector<Subcommand> commands;
    ADD(demo_command);
    ADD(run_command);
    ADD(check_command);
    ADD(list_command);
    ADD(hint_command);
    ADD(watch_command);
    ADD(reset_command);
    ADD(submit_command);
    ADD(update_command);
    ADD(model_command);
    ADD(sim_command);
    ADD(profile_command);
    ADD(bench_command);
    ADD(calibrate_command);
    ADD(test_command);
    ADD(doctor_command);
    ADD(grade_command);
    ADD(docs_command);
    ADD(handout_command);
    ADD(init_command);
    ADD(new_command);
    return commands;
}

}  // namespace steps
