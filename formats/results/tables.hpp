#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "formats/results/results.hpp"

namespace destrier::formats {

/// One result, for a table.
struct Record {
  struct Field {
    std::string name;
    std::string value;
  };
  std::vector<Field> fields;
  /// Its one figure, for a cell of a grid or a term of a b-file; "?" or a bound if it is unproved.
  std::string figure{};
  bool is_proved = false;
  /// What the figures are, in words.
  std::string caption{};
};

class Table {
 public:
  Table() = default;
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  virtual ~Table() = default;

  virtual void add(const Record& record) = 0;
  /// Completes a row that the run left unfinished.
  virtual void finish() {}
};

enum class TableStyle { text, csv, markdown };

/// A row a record, under the names of its fields.
[[nodiscard]] std::unique_ptr<Table> record_list(std::ostream& output, TableStyle style);

/// A cell a board, written as it arrives. On a terminal of `terminal_columns`, text is redrawn to
/// keep its columns aligned; elsewhere it has tabs.
[[nodiscard]] std::unique_ptr<Table> board_grid(std::ostream& output, TableStyle style,
                                                const RangeShape& shape, unsigned terminal_columns);

/// OEIS's "n a(n)", up to the first unproved term.
[[nodiscard]] std::unique_ptr<Table> b_file(std::ostream& output, std::int64_t first_index);

[[nodiscard]] std::unique_ptr<ResultWriter> table_writer(std::unique_ptr<Table> table);

}  // namespace destrier::formats
