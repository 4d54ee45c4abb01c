#pragma once

#include <stdexcept>
#include <string>

namespace palatrace {

enum class ExitCode { failure = 1, usage = 2, unreadable = 3, unmeasurable = 4 };

/// A failure that a user can act on. Its message names the file, the cause and the remedy.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, ExitCode code = ExitCode::failure)
      : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ExitCode exit_code() const { return code_; }

 private:
  ExitCode code_;
};

struct UsageError : Error {
  explicit UsageError(const std::string& message) : Error(message, ExitCode::usage) {}
};

/// An input is missing, damaged, not a surface, or past a limit.
struct ReadError : Error {
  explicit ReadError(const std::string& message) : Error(message, ExitCode::unreadable) {}
};

/// The scans were read, but no honest number can come from them.
struct UnmeasurableError : Error {
  enum class Cause { not_an_arch, lower_jaw, no_palate, different_mouths };
  UnmeasurableError(Cause why, const std::string& message) : Error(message, ExitCode::unmeasurable), cause(why) {}
  Cause cause;
};

struct Cancelled : Error {
  Cancelled() : Error("Cancelled.") {}
};

}  // namespace palatrace
