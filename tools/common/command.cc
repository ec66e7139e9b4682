#include "tools/common/command.h"

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <exception>
#include <iostream>
#include <utility>

#include "core/base/utf8.h"
#include "tools/common/numbers.h"

namespace tusk::tools {
namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

template <class T>
void Store(const std::optional<T>& value, T& target, const char* wanted, const std::string& text) {
  if (!value) throw CLI::ConversionError("needs " + std::string(wanted) + ", not \"" + text + '"');
  target = *value;
}

void Parse(const std::string& text, std::string& target) { target = text; }
void Parse(const std::string& text, double& target) {
  Store(ParseNumber(text), target, "a finite number", text);
}
void Parse(const std::string& text, int& target) {
  Store(ParseWhole<int>(text), target, "a whole number", text);
}
void Parse(const std::string& text, std::uint64_t& target) {
  Store(ParseWhole<std::uint64_t>(text), target, "a whole number that is not negative", text);
}
void Parse(const std::string& text, Coordinates& target) {
  Store(ParseCoordinates(text), target, "X,Y or X,Y,Z", text);
}
template <class T>
void Parse(const std::string& text, std::optional<T>& target) {
  Parse(text, target.emplace());
}
void Parse(const std::string& text, std::vector<std::string>& target) { target.push_back(text); }
void Parse(const std::string& text, bool& target) { target = text != "false" && text != "0"; }

CLI::Option* AddOption(CLI::App& app, const std::string& spec, Command::Target target,
                       const std::string& help) {
  const std::size_t space = spec.find(' ');
  const std::string name = spec.substr(0, space);
  if (bool* const* flag = std::get_if<bool*>(&target)) return app.add_flag(name, **flag, help);
  const auto read = [name, target](const CLI::results_t& values) {
    try {
      for (const std::string& text : values)
        std::visit([&](auto* to) { Parse(text, *to); }, target);
    } catch (const CLI::ConversionError& error) {
      throw CLI::ConversionError(name + " " + error.what());
    }
    return true;
  };
  CLI::Option* option = app.add_option(name, CLI::callback_t(read), help);
  if (space != std::string::npos) option->type_name(spec.substr(space + 1));
  if (std::holds_alternative<std::vector<std::string>*>(target)) {
    option->take_all();
    if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
  }
  return option;
}

// The words that name the subcommand that the arguments led to.
std::string Reached(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  return app.get_name() + (chosen.empty() ? "" : " " + Reached(*chosen.front()));
}

int Perform(const Command::Action& action, Settings& settings) {
  Result<Config> config = ReadConfig(settings);
  if (config) settings.config = std::move(*config);
  if (const Result<> done = config ? action(settings) : config.error(); !done) {
    Note(done.error().message);
    return kBadInput;
  }
  if (!std::cout.flush() || std::fflush(stdout) != 0) {
    Note("could not write to standard output");
    return kFailed;
  }
  return 0;
}

}  // namespace

Result<Config> ReadConfig(const Settings& settings) {
  Result<Config> config = settings.file.empty() ? settings.stored.value_or(Config{})
                                                : LoadConfig(internal::PathFromUtf8(settings.file));
  if (!config) return config;
  for (const std::string& assignment : settings.overrides) {
    if (const Result<> set = SetOption(*config, assignment); !set) return set.error();
  }
  return config;
}

void Note(const std::string& message) { std::cerr << "tusk: " + message + "\n"; }

struct Command::Program {
  CLI::App root;
  Settings settings;
  Action chosen;
};

Command::Command(const std::string& name, const std::string& about, const std::string& version)
    : program_(std::make_shared<Program>()), app_(&program_->root) {
  app_->name(name)->description(about)->require_subcommand(0, 1);
  app_->allow_windows_style_options(false);  // A path may begin with a slash.
  app_->set_version_flag("--version", name + " " + version);
}

Command::Command(std::shared_ptr<Program> program, CLI::App* app)
    : program_(std::move(program)), app_(app) {}

Command Command::Subcommand(const std::string& name, const std::string& about) {
  return {program_, app_->add_subcommand(name, about)->footer("")->require_subcommand(0, 1)};
}

void Command::Option(const std::string& spec, Target target, const std::string& help) {
  AddOption(*app_, spec, target, help);
}

void Command::Required(const std::string& spec, Target target, const std::string& help) {
  AddOption(*app_, spec, target, help)->required();
}

void Command::Example(const std::string& text) { app_->footer("Example:\n  " + text); }

void Command::OnRun(Action action) {
  Option("--config FILE", &program_->settings.file, "Settings in TOML; `tusk config` lists them");
  Option("--set KEY=VALUE", &program_->settings.overrides, "Overrides section.key; repeatable");
  app_->callback([program = program_.get(), action = std::move(action)] {
    if (!program->chosen) program->chosen = action;
  });
}

int Command::Run(int argc, char** argv) {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // Past a limit on file size, the write fails and not the process.
#endif
  try {
    app_->parse(argc, argv);
    if (program_->chosen) return Perform(program_->chosen, program_->settings);
    std::cerr << app_->help();
    return kBadInput;
  } catch (const CLI::Success& help) {
    return app_->exit(help);
  } catch (const CLI::ParseError& error) {
    Note(std::string(error.what()) + "; see `" + Reached(*app_) + " --help`");
    return kBadInput;
  } catch (const std::exception& failure) {
    Note(std::string("failed: ") + failure.what());
    return kFailed;
  }
}

}  // namespace tusk::tools
