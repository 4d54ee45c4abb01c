#pragma once

#include <vector>

#include "core/registration/icp.hpp"

namespace palatrace {

/// values = gradients · twist + errors, where the errors are a sum of known patterns of unknown strength.
struct MixedModel {
  /// Errors that are correlated as `correlation`, times a variance.
  struct Field {
    Eigen::MatrixXd correlation;
    double typical_variance;  ///< A weak prior, which keeps a field that the data cannot see from vanishing.
  };
  /// One fixed pattern, times an amplitude.
  struct Mode {
    enum class Kind {
      common,
      rare,   ///< Left out unless the data insist on it.
      given,  ///< Keeps its typical variance.
    };
    Eigen::VectorXd pattern;
    double typical_variance;
    Kind kind;
  };

  Eigen::VectorXd values;
  Eigen::Matrix<double, Eigen::Dynamic, 6> gradients;
  std::vector<Field> fields;
  std::vector<Mode> modes;
};

struct MixedSolution {
  Twist twist;
  TwistMatrix covariance;
  Eigen::VectorXd mode_amplitudes;
  Eigen::Matrix<double, 6, Eigen::Dynamic> influence;  ///< The twist is this times the values.
  double log_likelihood = 0;  ///< Restricted, and with the variances' priors. For weighing models of the same values.
  Eigen::MatrixXd precision;  ///< Of the values, with the twist projected out.

  /// How the twist would change without these values.
  [[nodiscard]] Twist change_without(const MixedModel& model, const std::vector<Eigen::Index>& rows) const;
};

/// Generalised least squares, with the strengths estimated by restricted maximum likelihood and outliers weighted down.
MixedSolution solve_mixed(const MixedModel& model);

}  // namespace palatrace
