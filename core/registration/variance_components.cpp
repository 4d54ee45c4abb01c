#include "core/registration/variance_components.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>

namespace palatrace {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int rounds = 8;
constexpr double prior_weight = 0.5;  ///< In degrees of freedom.
constexpr double rare_threshold = 3;  ///< The squared z-score below which a rare mode fades out.
constexpr double outlier_threshold = 9;

/// MacKay's fixed point for a variance: what the data explain with it, over the degrees of freedom that it uses.
double updated(double variance, double explained, double freedom, double typical_variance) {
  return (square(variance) * explained + prior_weight * typical_variance) / (variance * freedom + prior_weight);
}

/// A third of the work of solving for the identity, because the factor's inverse is triangular too.
MatrixXd inverse_of(const Eigen::LLT<MatrixXd>& factor) {
  constexpr Eigen::Index panel = 64;
  const Eigen::Index count = factor.rows();
  MatrixXd root = MatrixXd::Identity(count, count);
  for (Eigen::Index first = 0; first < count; first += panel) {
    const Eigen::Index rest = count - first;
    factor.matrixLLT()
        .bottomRightCorner(rest, rest)
        .triangularView<Eigen::Lower>()
        .solveInPlace(root.block(first, first, rest, std::min(panel, rest)));
  }
  MatrixXd inverse = MatrixXd::Zero(count, count);
  for (Eigen::Index first = 0; first < count; first += panel) {
    const Eigen::Index end = std::min(first + panel, count);
    inverse.topLeftCorner(end, end).selfadjointView<Eigen::Lower>().rankUpdate(
        root.block(first, 0, end - first, end).transpose());
  }
  return inverse.selfadjointView<Eigen::Lower>();
}

using Kind = MixedModel::Mode::Kind;

/// The prior whose most probable variance `updated` finds, up to a constant.
double log_prior(double variance, double typical_variance) {
  return -prior_weight / 2 * (std::log(variance / typical_variance) + typical_variance / variance);
}

}  // namespace

Twist MixedSolution::change_without(const MixedModel& model, const std::vector<Eigen::Index>& rows) const {
  MatrixXd block = precision(rows, rows);
  block.diagonal() *= 1 + 1e-9;
  const VectorXd surprise = precision * model.values;
  return -influence(Eigen::placeholders::all, rows) * Eigen::LLT<MatrixXd>(block).solve(MatrixXd(surprise(rows)));
}

MixedSolution solve_mixed(const MixedModel& model) {
  const Eigen::Index count = model.values.size();
  MatrixXd patterns(count, std::ssize(model.modes));
  VectorXd mode_variances(patterns.cols());
  for (Eigen::Index i = 0; i < patterns.cols(); ++i) {
    patterns.col(i) = model.modes[i].pattern;
    mode_variances[i] = model.modes[i].typical_variance;
  }
  std::vector<double> field_variances;
  field_variances.reserve(model.fields.size());
  for (const MixedModel::Field& field : model.fields) field_variances.push_back(field.typical_variance);
  VectorXd outlier_variances = VectorXd::Zero(count);

  for (int round = 1;; ++round) {
    MatrixXd covariance = outlier_variances.asDiagonal();
    for (std::size_t i = 0; i < model.fields.size(); ++i)
      covariance += field_variances[i] * model.fields[i].correlation;
    covariance.selfadjointView<Eigen::Lower>().rankUpdate(patterns * mode_variances.cwiseSqrt().asDiagonal());
    const Eigen::LLT<MatrixXd> factor(covariance);

    MixedSolution solution;
    const MatrixXd weighted_gradients = factor.solve(MatrixXd(model.gradients));
    solution.covariance = inverted(model.gradients.transpose() * weighted_gradients);
    solution.influence = solution.covariance * weighted_gradients.transpose();
    solution.twist = solution.influence * model.values;
    const VectorXd surprise = factor.solve(MatrixXd(model.values - model.gradients * solution.twist));
    const VectorXd mode_surprise = patterns.transpose() * surprise;
    solution.mode_amplitudes = mode_variances.cwiseProduct(mode_surprise);
    solution.precision = inverse_of(factor) - weighted_gradients * solution.influence;
    if (round == rounds) {
      solution.log_likelihood = -factor.matrixLLT().diagonal().array().log().sum() +
                                std::log(solution.covariance.determinant()) / 2 - surprise.dot(model.values) / 2;
      for (std::size_t i = 0; i < model.fields.size(); ++i)
        solution.log_likelihood += log_prior(field_variances[i], model.fields[i].typical_variance);
      for (Eigen::Index i = 0; i < patterns.cols(); ++i) {
        if (model.modes[i].kind == Kind::common)
          solution.log_likelihood += log_prior(mode_variances[i], model.modes[i].typical_variance);
      }
      return solution;
    }

    const MatrixXd& precision = solution.precision;
    for (std::size_t i = 0; i < model.fields.size(); ++i) {
      const auto& [correlation, typical_variance] = model.fields[i];
      field_variances[i] = updated(field_variances[i], surprise.dot(correlation * surprise),
                                   precision.cwiseProduct(correlation).sum(), typical_variance);
    }
    const VectorXd mode_freedom = (precision * patterns).cwiseProduct(patterns).colwise().sum();
    for (Eigen::Index i = 0; i < patterns.cols(); ++i) {
      const double explained = square(mode_surprise[i]);
      double& variance = mode_variances[i];
      if (model.modes[i].kind == Kind::rare)
        variance *= std::min(explained / (rare_threshold * mode_freedom[i] + 1e-12), 30.0);
      else if (model.modes[i].kind == Kind::common)
        variance = updated(variance, explained, mode_freedom[i], model.modes[i].typical_variance);
    }
    for (Eigen::Index i = 0; i < count; ++i) {
      // The value's miss when it is left out, and the variance that the rest of the model gives that miss.
      const double miss = surprise[i] / precision(i, i);
      const double expected = 1 / precision(i, i) - outlier_variances[i];
      outlier_variances[i] = std::max(0.0, square(miss) - outlier_threshold * expected);
    }
  }
}

}  // namespace palatrace
