// Each does what the lesson's launch_step() does, with one more idea than the last, and can be captured too.
#pragma once

#include "plan.hpp"

using FurtherStep = void (*)(const Plan& plan, std::optional<Sampling> sampling, cudaStream_t stream);

void launch_fused(const Plan& plan, std::optional<Sampling> sampling, cudaStream_t stream);
void launch_dependent(const Plan& plan, std::optional<Sampling> sampling, cudaStream_t stream);
void launch_persistent(const Plan& plan, std::optional<Sampling> sampling, cudaStream_t stream);
void launch_with_flags(const Plan& plan, std::optional<Sampling> sampling, cudaStream_t stream);

// Dependent launches need a card of sm_90 or later, and a build for it. Without, launch_dependent() is
// launch_fused().
bool has_dependent_launches();
