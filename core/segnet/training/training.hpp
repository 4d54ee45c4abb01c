#pragma once

#include "core/network/training_job.hpp"

namespace palatrace {

/// As Engine::train.
void train_segnets(const TrainingJob& job);

}  // namespace palatrace
