#include "compiler/emit/local_names.h"

#include <ranges>
#include <set>
#include <string>
#include <utility>

#include "compiler/emit/names.h"

namespace cw::emit {
namespace {

class LocalNamer {
 public:
  explicit LocalNamer(Variables& variables) : variables_(variables) {
    for (Variable& variable : variables) {
      if (!variable.is_temporary && variable.writes != 0)
        carts_own_.insert(plain_identifier(variable.name));
      if (variable.is_parameter) variable.name = names_.claim(variable.name);
    }
  }

  void name_in(Statements& statements) {
    std::vector<VariableId> declared;
    for (Statement& statement : statements) {
      if (statement.declares || statement.form == Statement::Form::kDeclare) {
        declared.push_back(statement.variables.front());
        claim(declared.back());
      }
      const bool binds = statement.form == Statement::Form::kFor;
      const std::vector<VariableId> bound = binds ? statement.variables : std::vector<VariableId>();
      for (const VariableId id : bound) {
        claim(id);
      }
      name_in(statement.body);
      name_in(statement.otherwise);
      release(bound);
    }
    release(declared);
  }

 private:
  void claim(VariableId id) {
    Variable& variable = variables_[id];
    std::string wanted = plain_identifier(variable.name);
    if (variable.is_temporary && carts_own_.contains(wanted)) wanted += "_now";
    variable.name = names_.claim(wanted);
  }

  void release(const std::vector<VariableId>& ids) {
    for (const VariableId id : std::views::reverse(ids)) {
      names_.release(variables_[id].name);
    }
  }

  Variables& variables_;
  Names names_{Names::Use::kHidesRuntime};
  std::set<std::string> carts_own_;
};

}  // namespace

void name_variables(Statements& body, Variables& variables) { LocalNamer(variables).name_in(body); }

}  // namespace cw::emit
