#include "checks/ir/Verify.h"
#include "checks/ir/EnumNames.h"
#include "checks/ir/Members.h"
#include "checks/ir/Regions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace mpilint::ir {
namespace {

enum Need : uint8_t { Result = 1, First = 2, Second = 4, Source = 8, Named = 16 };

unsigned needsOf(Op Does) {
  switch (Does) {
  case Op::Nothing:
  case Op::Jump:
  case Op::Aside:
  case Op::LoopEnter:
  case Op::LoopBack:
  case Op::Return:
  case Op::Halt:
  case Op::MissCode:
    return 0;
  case Op::Constant:
  case Op::Unknown:
  case Op::Call:
    return Result;
  case Op::Global:
    return Result | Named;
  case Op::Literal:
    return Result | Source;
  case Op::Move:
  case Op::Declare:
  case Op::Load:
  case Op::Offset:
  case Op::Negate:
  case Op::Convert:
    return Result | First;
  case Op::View:
  case Op::Allocate:
    return Result | First | Source;
  case Op::Binary:
    return Result | First | Second;
  case Op::Expire:
  case Op::Drop:
  case Op::Zero:
  case Op::Forget:
  case Op::Release:
  case Op::Branch:
    return First;
  case Op::Store:
  case Op::Copy:
    return First | Second;
  }
  llvm_unreachable("every Op is listed");
}

bool isIndex(int64_t Index, size_t Size) { return Index >= 0 && std::cmp_less(Index, Size); }

/// Keeps the first fault. Each check may rely on those before it only where it asks.
class Verifier {
public:
  explicit Verifier(const Module &Form) : Form(Form) {}
  Error run();

private:
  template <typename Condition> bool require(const Condition &Holds, const Twine &Otherwise) {
    if (!Holds && Fault.empty())
      Fault = (Part.empty() ? Otherwise : Part + ": " + Otherwise).str();
    return static_cast<bool>(Holds);
  }

  template <typename Entry> void follow(Ref<Entry> Mentioned) { Pending.add(Mentioned); }
  template <typename Value> void follow(const Value &Any) {
    if constexpr (IsDescribed<Value>) {
      forEachMember<Value>([&](auto Each) { follow(Any.*Each.Field); });
    } else if constexpr (requires { Any.has_value(); }) {
      if (Any)
        follow(*Any);
    } else if constexpr (requires { *Any.begin(); }) {
      for (const auto &Each : Any)
        follow(Each);
    }
  }
  template <typename List> void requireAll(const List &Refs, StringRef Name) {
    require(!is_contained(Refs, nullptr), Name + " holds null");
  }

  /// Names, Spelling and the like promise nothing.
  template <typename Entry> void check(const Entry &) {}
  void check(const Function &Given);
  void check(const Variable &Given);
  void check(const Type &Given);
  void check(const Record &Given);
  void check(const Node &Given);
  void check(const Outline &Given);
  void check(const Code &Runs);
  void checkRegister(const Code &Runs, Reg Used);
  void checkRegions(const Code &Runs);
  void checkOperands(const Code &Runs, const Instruction &Step);
  void checkImmediate(const Code &Runs, unsigned At);
  void checkCall(const Code &Runs, const CallSite &Site);
  void checkLoop(const Code &Runs, unsigned Index);

  template <typename Entry> std::string titleOf(const Entry &Given) const;

  const Module &Form;
  Worklist Pending;
  std::string Part; ///< Of the code being checked: "instruction 3".
  std::string Fault;
};

void Verifier::check(const Function &Given) {
  require(Given.LongNames && Given.Result, "it needs LongNames and a Result");
  requireAll(Given.Params, "Params");
  requireAll(Given.Overrides, "Overrides");
  if (Given.Body || Given.Instructions)
    require(Given.Body && Given.Mentions && Given.Uses && Given.Instructions,
            "a definition needs a Body, Mentions, Uses and code");
}

void Verifier::check(const Variable &Given) {
  require(Given.LongNames && Given.Of, "it needs LongNames and a type");
  require(Given.Kept != Variable::Member || Given.Owner, "a member needs an Owner");
  if (Ref<Code> Runs = Given.Initializer; Runs && !Runs->TooDeep)
    require(Runs->Body.empty() || Runs->Body.front().Does == Op::Global,
            "its Initializer does not start with a Global");
}

void Verifier::check(const Type &Given) {
  if (require(Given.Plain && Given.Name, "it needs a Plain and a Name"))
    require(Given.Plain->Plain == Given.Plain, "its Plain is not plain");
  if (is_contained({Type::Pointer, Type::Reference}, Given.Is))
    require(Given.Pointee, "it needs a Pointee");
  if (is_contained({Type::Array, Type::Complex, Type::Lanes}, Given.Is))
    require(Given.Element, "it needs an Element");
  if (Given.Is == Type::Class)
    require(Given.Members, "it needs Members");
}

void Verifier::check(const Record &Given) {
  requireAll(Given.Fields, "Fields");
  requireAll(Given.VirtualMethods, "VirtualMethods");
  for (const Record::Base &Each : Given.Bases)
    require(Each.Of, "a base needs a type");
}

void Verifier::check(const Node &Given) {
  if (is_contained({Node::Implicit, Node::Cast, Node::Element, Node::AddressOf, Node::Dereference,
                    Node::Unary, Node::Binary},
                   Given.Is))
    require(Given.Operand, "it needs an Operand");
  if (is_contained({Node::Element, Node::Binary}, Given.Is))
    require(Given.Index, "it needs an Index");
  require(!Given.isExpression() || Given.Of, "an expression needs a type");
  requireAll(Given.Arguments, "Arguments");
  if (Given.ImpliedAddress)
    require(!Given.ImpliedAddress->ImpliedAddress, "its ImpliedAddress has one of its own");
}

void Verifier::check(const Outline &Given) {
  requireAll(Given.Callees, "Callees");
  requireAll(Given.Threads, "Threads");
  requireAll(Given.Globals, "Globals");
  requireAll(Given.AssignedPlaces, "AssignedPlaces");
  for (const Outline::Call &Each : Given.OutsideCalls)
    require(Each.Callee && Each.At, "an outside call needs a Callee and a node");
}

void Verifier::checkRegister(const Code &Runs, Reg Used) {
  require(Used == NoReg || Used < Runs.Registers,
          "%" + Twine(Used) + " is not among its " + Twine(Runs.Registers) + " registers");
}

void Verifier::checkRegions(const Code &Runs) {
  if (!require(!Runs.Regions.empty() && Runs.Regions[0].Is == Region::Whole &&
                   Runs.Regions[0].Begin == 0 && Runs.Regions[0].End == Runs.end(),
               "its first region is not the whole"))
    return;
  std::vector<unsigned> FilledTo(Runs.Regions.size()); // By the children of each so far.
  for (unsigned Index = 1; Index < Runs.Regions.size(); ++Index) {
    const Region &Each = Runs.Regions[Index];
    Part = formatv("region {0}", Index);
    if (!require(Each.Parent < Index, "it does not come after its parent"))
      return;
    const Region &Parent = Runs.Regions[Each.Parent];
    require(Each.Is != Region::Whole, "only the first is the whole");
    require(Each.Begin <= Each.End, "it ends before it begins");
    require(Parent.Begin <= Each.Begin && Each.End <= Parent.End, "it is not inside its parent");
    require(Each.Begin >= std::exchange(FilledTo[Each.Parent], Each.End),
            "it begins before the one before it ends");
    require(Each.Is != Region::Loop || Each.Node, "a loop needs a Node");
    auto Has = [&](unsigned At, Op Does) {
      return At < std::min(Each.End, Runs.end()) && Runs.Body[At].Does == Does;
    };
    if (Each.Is == Region::Once || Each.IsParallel)
      require(Has(Each.Begin, Op::Nothing), "it does not start with a Nothing");
    if (Each.Is == Region::Once)
      require(Has(Each.Begin + 1, Op::Aside), "no Aside follows its Nothing");
  }
}

void Verifier::checkOperands(const Code &Runs, const Instruction &Step) {
  for (Reg Used : {Step.Dst, Step.A, Step.B, Step.Subscript})
    checkRegister(Runs, Used);
  require(Step.InUse > ResultReg && Step.InUse <= Runs.Registers, "InUse is out of range");
  const unsigned Needs = needsOf(Step.Does);
  require(!(Needs & Result) || Step.Dst != NoReg, "it needs a register for its result");
  require((Needs & Result) || Step.Dst == NoReg, "it has no result");
  require(!(Needs & First) || Step.A != NoReg, "it needs an operand");
  require(!(Needs & Second) || Step.B != NoReg, "it needs a second operand");
  require(!(Needs & Source) || Step.Node, "it needs a Node");
  require(!(Needs & Named) || Step.Place, "it needs a variable");
  require(Step.Does != Op::Declare || Step.Place || Step.Node, "it needs a variable or a Node");
}

void Verifier::checkImmediate(const Code &Runs, unsigned At) {
  const Instruction &Step = Runs.Body[At];
  switch (Step.Does) {
  case Op::Constant:
    if (require(isIndex(Step.Imm, Runs.Constants.size()), "there is no such constant")) {
      const Literal &Known = Runs.Constants[Step.Imm];
      require(Known.Is != Literal::Function || Known.Callee, "its function is null");
      require(Known.Is != Literal::Named || Known.Name != Constant::None, "its name is null");
    }
    break;
  case Op::Call:
    if (require(isIndex(Step.Imm, Runs.Calls.size()), "there is no such call"))
      checkCall(Runs, Runs.Calls[Step.Imm]);
    break;
  case Op::Branch:
  case Op::Aside:
    require(Step.Imm > At, "only a jump may lead backwards");
    [[fallthrough]];
  case Op::Jump:
    require(isIndex(Step.Imm, Runs.end() + 1), "its target is outside the code");
    break;
  case Op::LoopEnter:
  case Op::LoopBack:
    if (require(isIndex(Step.Imm, Runs.Loops.size()), "there is no such loop")) {
      const Loop &Around = Runs.Loops[Step.Imm];
      require(At + 1 == (Step.Does == Op::LoopEnter ? Around.Head : Around.Exit),
              "it is not at the edge of its loop");
    }
    break;
  case Op::MissCode:
    require(isIndex(Step.Imm, std::size(AllGaps)), "there is no such kind of gap");
    break;
  default:
    break;
  }
}

void Verifier::checkCall(const Code &Runs, const CallSite &Site) {
  for (Reg Used : {Site.Target, Site.This, Site.Into})
    checkRegister(Runs, Used);
  for (Reg Used : Site.Args) {
    require(Used != NoReg, "an argument has no register");
    checkRegister(Runs, Used);
  }
  require(Site.ArgNodes.size() == Site.Args.size(), "it needs one of ArgNodes for each argument");
  require(!Site.IsVirtual || Site.This != NoReg, "a virtual call needs This");
}

void Verifier::checkLoop(const Code &Runs, unsigned Index) {
  const Loop &Around = Runs.Loops[Index];
  if (!require(0 < Around.Head && Around.Head <= Around.Body && Around.Body < Around.Exit &&
                   Around.Exit <= Runs.end(),
               "its Head, Body and Exit are out of order"))
    return;
  auto IsEdge = [&](unsigned At, Op Does) {
    return Runs.Body[At].Does == Does && Runs.Body[At].Imm == Index;
  };
  require(IsEdge(Around.Head - 1, Op::LoopEnter), "no LoopEnter stands before its Head");
  require(IsEdge(Around.Exit - 1, Op::LoopBack), "no LoopBack stands before its Exit");
  if (require(Around.Region < Runs.Regions.size(), "there is no such region")) {
    const Region &Own = Runs.Regions[Around.Region];
    require(Own.Is == Region::Loop && Own.Begin < Around.Head && Own.End == Around.Exit,
            "its region is not a loop that ends with it");
  }
  checkRegister(Runs, Around.Counter);
  require(Around.Counter == NoReg || Around.Step != 0, "its Counter needs a Step");
  if (std::optional<unsigned> At = Around.Comparison)
    require(Around.Counter != NoReg && Around.Head <= *At && *At < Around.Body &&
                Runs.Body[*At].Does == Op::Binary,
            "its Comparison is not a test of a Counter");
  for (Reg Each : Around.Assigned) {
    require(Each != NoReg, "Assigned holds null");
    checkRegister(Runs, Each);
  }
}

void Verifier::check(const Code &Runs) {
  if (Runs.TooDeep)
    return;
  require(!Runs.Of || Runs.Of->Params.size() == Runs.Params.size(),
          "it needs one register for each parameter");
  for (Reg Used : Runs.Params) {
    require(Used != NoReg, "a parameter has no register");
    checkRegister(Runs, Used);
  }
  for (Reg Used : {ResultReg, Runs.This, Runs.Into})
    checkRegister(Runs, Used);
  checkRegions(Runs);
  for (unsigned Index = 0; Index < Runs.Loops.size(); ++Index) {
    Part = formatv("loop {0}", Index);
    checkLoop(Runs, Index);
  }
  for (auto [At, Step, Innermost] : enumerate(Runs.Body, innermostRegions(Runs))) {
    Part = formatv("instruction {0} ({1})", At, nameOf(Step.Does));
    require(Step.Region == Innermost, "its Region is not the innermost one around it");
    checkOperands(Runs, Step);
    checkImmediate(Runs, At);
  }
  Part.clear();
}

template <typename Entry> std::string Verifier::titleOf(const Entry &Given) const {
  const std::string Kind = getTypeName<Entry>().rsplit("::").second.lower();
  if constexpr (is_one_of<Entry, Function, Variable, Record>::value) {
    return formatv("{0} '{1}'", Kind, Given.Name);
  } else if constexpr (std::is_same_v<Entry, Code>) {
    return Given.Of ? "code of '" + Given.Of->Name + "'" : "code of an initialiser";
  } else if constexpr (std::is_same_v<Entry, Type>) {
    return Given.Name ? "type " + Given.Name->Quoted : Kind;
  } else if constexpr (std::is_same_v<Entry, Node>) {
    Position Where = Form.locate(Given.begin());
    return formatv("node at {0}:{1}:{2}", Where.File, Where.Line, Where.Column);
  } else {
    return Kind;
  }
}

Error Verifier::run() {
  requireAll(Form.Globals, "Globals");
  require(all_of(Form.Functions, isDefined) && all_of(Form.Initializers, isDefined),
          "it lists a function that has no definition");
  if (!Fault.empty())
    return createStringError("module: " + Fault);
  follow(Form);
  Pending.drain([&](auto Next) {
    check(*Next);
    follow(*Next);
    if (!Fault.empty())
      Fault = titleOf(*Next) + ": " + Fault;
    return Fault.empty();
  });
  return Fault.empty() ? Error::success() : createStringError(Fault);
}

} // namespace

Error verify(const Module &Form) { return Verifier(Form).run(); }

} // namespace mpilint::ir
