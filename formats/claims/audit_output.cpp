#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/claims/audit.hpp"
#include "formats/results/json_fields.hpp"
#include "text/words.hpp"

namespace destrier::formats {

std::string audit_text(const Audit& audit) {
  const verify::Report& report = audit.report;
  std::string text = fmt::format("{}, line {}", audit.file, audit.line);
  if (!audit.graph.empty()) text += fmt::format(" ({})", text::in_quotes(audit.graph));
  if (report.fault) return fmt::format("{}: REJECTED: {}", text, *report.fault);
  if (report.unchecked.empty()) {
    text += ": valid";
  } else {
    text += report.checked.empty() ? ": nothing to check" : ": valid in part";
  }
  text += "\n  claim: " + audit.claim;
  for (const std::string& part : report.checked) text += "\n  checked: " + part;
  for (const std::string& part : report.unchecked) text += "\n  not checked: " + part;
  return text;
}

std::string audit_json(const Audit& audit) {
  const verify::Report& report = audit.report;
  Json object = {{"schema", schema_version},
                 {"command", "verify"},
                 {"graph", audit.graph},
                 {"index", audit.index},
                 {"problem", {{"file", audit.file}, {"line", audit.line}}},
                 {"method", "inspection"},
                 {"status", "done"},
                 {"claim", audit.claim},
                 {"valid", !report.fault},
                 {"checked", report.checked},
                 {"unchecked", report.unchecked}};
  if (report.fault) object["fault"] = *report.fault;
  object["stats"] = {{"seconds", audit.seconds}, {"threads", 1}};
  return dumped(object);
}

}  // namespace destrier::formats
