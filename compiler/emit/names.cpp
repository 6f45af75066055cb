#include "compiler/emit/names.h"

#include <ranges>
#include <unordered_set>

namespace cw::emit {
namespace {

constexpr std::string_view kKeywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await "
    "co_return co_yield compl concept const const_cast consteval constexpr constinit continue "
    "decltype default delete do double dynamic_cast else enum explicit export extern false float "
    "for friend goto if import inline int long module mutable namespace new noexcept not not_eq "
    "nullptr operator or or_eq private protected public register reinterpret_cast requires return "
    "short signed sizeof static static_assert static_cast struct switch template this thread_local "
    "throw true try typedef typeid typename typeof union unsigned using virtual void volatile "
    "while "
    "xor xor_eq";

// The lower-case macros that some compiler or C library defines for stdlib/prelude.h.
constexpr std::string_view kMacros =
    "alloca assert be16toh be32toh be64toh clearerr_unlocked creat64 environ errno fallocate64 "
    "fast_putc fd_set feof_unlocked ferror_unlocked fgetpos64 fileno_unlocked finitef flock64 "
    "fopen64 freopen64 fropen fseeko64 fsetpos64 fstat64 ftello64 fwopen getc_unlocked "
    "getchar_unlocked getwc howmany htobe16 htobe32 htobe64 htole16 htole32 htole64 htonl htonll "
    "htons i386 isalnum_l isalpha_l isascii isascii_l isblank_l iscanonical iscntrl_l iscsym "
    "iscsymf isdigit_l isgraph_l islower_l isnanf isprint_l ispunct_l isspace_l issubnormal "
    "isupper_l isxdigit_l le16toh le32toh le64toh linux lockf64 math_errhandling matherr mips "
    "mkostemp64 mkostemps64 mkstemp64 mkstemps64 ntohl ntohll ntohs offsetof open64 openat64 "
    "pclose physadr popen pthread_cleanup_pop pthread_cleanup_pop_restore_np pthread_cleanup_push "
    "pthread_cleanup_push_defer_np putc_unlocked putchar_unlocked putwc quad ru_first ru_last "
    "sa_handler sa_sigaction sched_priority sigmask sparc stat64 stderr stdin stdout strcasecmp "
    "strdupa strncasecmp strndupa strtodf sun sv_onstack sys_errlist sys_nerr timerclear timercmp "
    "timerisset tmpfile64 toascii toascii_l unix va_arg va_copy va_end va_start w_coredump "
    "w_retcode w_stopsig w_stopval w_termsig wcswcs wpopen "
    // A global's declaration names this array.
    "globals";

// What emitted functions name with no namespace before it.
constexpr std::string_view kRuntimeNames =
    "append_to_draft arguments at bounce builtin_frame call_any call_list call_on_fresh_segment "
    "call_quickly caller charge charge_system charged charged_if charged_unless check_callable "
    "check_function check_number check_table checked_greater checked_greater_equal checked_less "
    "checked_less_equal checked_number checked_table class_constant closure coerced_number "
    "concatenate constants enter_on_fresh_segment environment expect_additions expect_keys extra "
    "field_or_inherited floor_divide for_starts frame has_items hint index_of inherited_field "
    "inline_slot_or_inherited interned is_function_number join land length_of loop_fits "
    "metamethod new_box new_closure nil open operator_handler power probe quick_arithmetic "
    "quick_assign_field quick_equal quick_field quick_for_number quick_index quick_length "
    "quick_less quick_less_equal raise_unreachable range raw_field raw_index results reveal_frame "
    "rotate_left rotate_right shift_left shift_right shift_right_logical shifted_key single_bytes "
    "slot_or_inherited spill spilled stack_is_short system_charged varargs";

using Words = std::unordered_set<std::string_view>;

Words words_of(std::initializer_list<std::string_view> lists) {
  Words words;
  for (const std::string_view list : lists) {
    for (const auto word : std::views::split(list, ' ')) {
      words.emplace(word.begin(), word.end());
    }
  }
  return words;
}

bool is_reserved(std::string_view name, Names::Use use) {
  static const Words kEverywhere = words_of({kKeywords, kMacros});
  static const Words kInCode = words_of({kRuntimeNames});
  // The C library reserves names that end in "_t".
  return name.ends_with("_t") || kEverywhere.contains(name) ||
         (use == Names::Use::kHidesRuntime && kInCode.contains(name));
}

}  // namespace

std::string plain_identifier(std::string_view name) {
  constexpr size_t kLongest = 40;
  std::string result;
  for (const char character : name.substr(0, kLongest)) {
    const bool is_digit = character >= '0' && character <= '9';
    if (is_digit && result.empty()) result = "n";
    if ((character >= 'a' && character <= 'z') || is_digit) {
      result += character;
    } else if (character >= 'A' && character <= 'Z') {
      result += static_cast<char>(character - 'A' + 'a');
    } else if (!result.empty() && result.back() != '_') {
      result += '_';
    }
  }
  if (result.ends_with('_')) result.pop_back();
  return result.empty() ? "value" : result;
}

std::string Names::claim(std::string_view name) {
  const std::string stem = plain_identifier(name);
  for (size_t number = ++counts_[stem];; ++number) {
    const std::string suffix = number > 1                ? "_" + std::to_string(number)
                               : is_reserved(stem, use_) ? "_"
                                                         : "";
    if (stems_.try_emplace(stem + suffix, stem).second) return stem + suffix;
  }
}

void Names::release(const std::string& claimed) { --counts_[stems_.extract(claimed).mapped()]; }

}  // namespace cw::emit
