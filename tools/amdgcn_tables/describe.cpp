// Prints a row for each of LLVM's AMDGPU opcodes: what MCInstrInfo says about it, and how it reads with plain operands.
// Usage: describe GPU FEATURES. Whether the GPU has the opcode is for llvm-mc to say.

#include <csetjmp>
#include <csignal>
#include <map>
#include <set>

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

extern "C" void LLVMInitializeAMDGPUTargetInfo();
extern "C" void LLVMInitializeAMDGPUTargetMC();

// The printer crashes on some opcodes of other generations.
static sigjmp_buf after_crash;

// High enough that the probes' low registers overlap none, and low enough for 16-bit operands.
constexpr int first_vector = 48, first_scalar = 40;

struct Member {
  MCRegister reg;
  int width;
};

// By file and first number. Lane masks have members of two widths.
using Members = std::map<std::pair<char, int>, std::vector<Member>>;

static Members members_of(const MCRegisterInfo &registers, int class_id) {
  Members members;
  for (MCRegister reg : registers.getRegClass(class_id)) {
    StringRef name = registers.getName(reg);
    if (name.substr(1, 3) == "GPR" && isdigit(name[4]) && !name.ends_with("HI16"))
      members[{name[0], atoi(name.data() + 4)}].push_back({reg, int(name.count("GPR"))});
  }
  return members;
}

int main(int, char **arguments) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  std::string error;
  Triple triple("amdgcn-amd-amdhsa");
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  const MCRegisterInfo &registers = *target->createMCRegInfo(triple);
  const MCInstrInfo &opcodes = *target->createMCInstrInfo();
  const MCSubtargetInfo &gpu = *target->createMCSubtargetInfo(triple, arguments[1], arguments[2]);
  const MCAsmInfo &syntax = *target->createMCAsmInfo(registers, triple, MCTargetOptions());
  MCInstPrinter &printer = *target->createMCInstPrinter(triple, 0, syntax, opcodes, registers);
  unsigned mode = gpu.getHwMode(MCSubtargetInfo::HwMode_RegInfo);
  for (int crash : {SIGSEGV, SIGILL, SIGTRAP, SIGABRT, SIGBUS})
    signal(crash, [](int) { siglongjmp(after_crash, 1); });

  std::map<int, Members> classes;
  for (unsigned opcode = 0; opcode < opcodes.getNumOpcodes(); opcode++) {
    const MCInstrDesc &description = opcodes.get(opcode);
    if (description.isPseudo())
      continue;
    std::string profile, tied;
    std::set<std::string> texts;
    for (int variant = 0; variant < 4; variant++) {
      bool wide_masks = variant & 1, one_scalar = variant & 2;
      int vector = first_vector, scalar = first_scalar;
      MCInst instruction;
      instruction.setOpcode(opcode);
      profile = tied = "";
      for (unsigned index = 0; index < description.getNumOperands(); index++) {
        const MCOperandInfo &operand = description.operands()[index];
        int class_id = opcodes.getOpRegClassID(operand, mode), twin = description.getOperandConstraint(index, MCOI::TIED_TO);
        profile += std::to_string(operand.OperandType) + ":" + std::to_string(class_id) + " ";
        if (twin >= 0) {
          tied += std::to_string(twin) + " ";
          instruction.addOperand(MCOperand(instruction.getOperand(twin)));
        } else if (class_id < 0) {
          instruction.addOperand(MCOperand::createImm(0));
        } else {
          if (!classes.count(class_id))
            classes[class_id] = members_of(registers, class_id);
          MCRegister chosen = registers.getRegClass(class_id).getRegister(0);
          for (char file : {'V', 'A', 'S'}) {
            int &next = file == 'S' ? scalar : vector;
            auto found = classes[class_id].find({file, next});
            if (found != classes[class_id].end()) {
              Member member = found->second.front();
              for (Member other : found->second)
                if (wide_masks ? other.width > member.width : other.width < member.width)
                  member = other;
              chosen = member.reg;
              next += file == 'S' && one_scalar ? 0 : (member.width + 3) / 4 * 4;
              break;
            }
          }
          instruction.addOperand(MCOperand::createReg(chosen));
        }
      }
      std::string text;
      raw_string_ostream stream(text);
      if (!sigsetjmp(after_crash, 1)) {
        printer.printInst(&instruction, 0, "", gpu, stream);
        texts.insert(StringRef(text).trim().str());
      }
    }
    outs() << opcodes.getName(opcode) << "\t" << description.getNumDefs() << "\t" << tied << "\t";
    for (MCPhysReg reg : description.implicit_uses())
      outs() << registers.getName(reg) << " ";
    outs() << "\t";
    for (MCPhysReg reg : description.implicit_defs())
      outs() << registers.getName(reg) << " ";
    outs() << "\t" << description.TSFlags << "\t" << profile;
    for (const std::string &text : texts)
      if (text.find_first_of("\t\n") == std::string::npos && isascii(text[0]))
        outs() << "\t" << text;
    outs() << "\n";
  }
}
