/* The registers that an instruction reads and writes, on lines that nvdisasm has printed. */
#include "base/texts.h"
#include "compile/compiler.h"
#include "compile/disassemble.h"
#include "run/workers.h"
#include "support.h"

typedef struct {
    int arch;
    const char *words, *written, *read;
} Line;

static const Line LINES[] = {
    /* Pairs, and modifiers that look like one and are not. */
    {52, "DFMA R4, R10, -R4, R12", "R4 R5", "R10 R11 R4 R5 R12 R13"},
    {52, "DSET.NEU.AND R5, |R2|, +INF , PT", "R5", "R2 R3"},
    {90, "DSETP.GT.AND P1, PT, R6, R8, PT", "P1", "R6 R7 R8 R9"},
    {90, "MUFU.RCP64H R7, R15", "R7", "R15"},
    {90, "@!P0 SHF.R.U64 R6, R7, R0.reuse, R3.reuse", "R6", "P0 R7 R0 R3"},
    {120, "MOV.64 R30, R28", "R30 R31", "R28 R29"},
    {120, "SEL.64 R12, R12, R4, P0", "R12 R13", "R12 R13 R4 R5 P0"},
    {120, "IMNMX.U64 PT, PT, R12, R6, R4, PT, !PT", "R12 R13", "R6 R7 R4 R5"},
    {120, "ISETP.GT.U64.AND P0, PT, R2.reuse, UR4, PT", "P0", "R2 R3 UR4 UR5"},
    {52, "CS2R R2, SR_CLOCKLO", "R2", ""},
    {90, "CS2R R10, SR_CLOCKLO", "R10 R11", ""},
    {120, "RET.REL.NODEC R10 0x0", "", "R10 R11"},

    /* Products. */
    {52, "XMAD.PSL.CBCC R4, R11.H1, R13.H1, R4", "R4", "R11 R13 R4"},
    {52, "IMAD.U32.U32.HI.X R14, R10, R11, R15", "R14", "R10 R11 R15 CC"},
    {90, "@!P1 IMAD R0, R0, UR5, R17", "R0", "P1 R0 UR5 R17"},
    {90, "IMAD.HI.U32 R12, P1, R7, R19, R12", "R12 P1", "R7 R19 R12 R13"},
    {90, "IMAD.WIDE.U32 R18, P3, R2, R25, R18", "R18 R19 P3", "R2 R25 R18 R19"},
    {90, "IMAD.WIDE.U32.X R6, R15, UR11, R12, P0", "R6 R7", "R15 UR11 R12 R13 P0"},

    /* Carries and flags. */
    {52, "IADD R2.CC, R2, c[0x0][0x140]", "R2 CC", "R2"},
    {52, "IADD.X R14.CC, R14, R17", "R14 CC", "R14 R17 CC"},
    {52, "ISETP.GE.U32.X.AND P0, PT, R11, R5, PT", "P0", "R11 R5 CC"},
    {52, "IMNMX.U32.XHI R5.CC, R5, R7, PT", "R5 CC", "R5 R7"},
    {52, "IMNMX.U32.XLO R4, R4, R9, PT", "R4", "R4 R9 CC"},
    {52, "FSET.EQ.AND RZ.CC, R2, -1, PT", "CC", "R2"},
    {52, "@!P2 BRA CC.EQ, 0x540", "", "P2 CC"},
    {52, "CSETP.SFT.AND P0, PT, CC, PT", "P0", "CC"},
    {52, "R2P CC, R24, 0xf", "CC", "R24"},
    {90, "IADD3 R10, P0, P1, R13, R9, R10", "R10 P0 P1", "R13 R9 R10"},
    {90, "IADD3.X R14, P0, R27, R14, RZ, P0, !PT", "R14 P0", "R27 R14 P0"},
    {90, "IMAD.X R6, RZ, RZ, ~R7, P0", "R6", "R7 P0"},
    {120, "IADD3 R23, PT, PT, R6, 0x1, RZ", "R23", "R6"},
    {120, "IADD.64 R44, P5, R32, R44", "R44 R45 P5", "R32 R33 R44 R45"},
    {120, "IADD.64.X R40, RZ, R40, P5", "R40 R41", "R40 R41 P5"},

    /* Predicates. */
    {52, "PSET.AND.AND R53, P6, PT, PT", "R53", "P6"},
    {90, "LOP3.LUT P2, RZ, R6, 0x1, RZ, 0xc0, !PT", "P2", "R6"},
    {90, "PLOP3.LUT P0, PT, P0, P1, P2, 0xe0, 0x0", "P0", "P0 P1 P2"},
    {90, "P2R R24, PR, RZ, 0x20", "R24", "P5"},
    {90, "R2P PR, R4, 0x60", "P5 P6", "R4"},
    {90, "B2R.RESULT RZ, P2", "P2", ""},

    /* Conversions. */
    {52, "F2F.F64.F64.FLOOR R6, R6", "R6 R7", "R6 R7"},
    {52, "F2I.S32.F64.CEIL R5, R6", "R5", "R6 R7"},
    {52, "I2F.F32.U64.RP R30, R14", "R30", "R14 R15"},
    {90, "F2F.F64.F32 R22, R12", "R22 R23", "R12"},
    {90, "F2F.F32.F64.RZ R10, R20", "R10", "R20 R21"},
    {90, "F2F.BF16.F64 R12, R8", "R12", "R8 R9"},
    {90, "F2I.S64.TRUNC R4, R11", "R4 R5", "R11"},
    {90, "I2F.F64.U32 R12, R4", "R12 R13", "R4"},
    {90, "FRND.F64.TRUNC R4, R8", "R4 R5", "R8 R9"},

    /* Memory. */
    {52, "LDG.E.CI.128 R12, [R28]", "R12 R13 R14 R15", "R28 R29"},
    {52, "STS.64 [R9], R2", "", "R9 R2 R3"},
    {52, "ATOM.E.CAS.64 R8, [R2], R4, R6", "R8 R9", "R2 R3 R4 R5 R6 R7"},
    {52, "RED.E.ADD.U64 [R4], R2", "", "R4 R5 R2 R3"},
    {75, "LDG.E.SYS R77, [R77.U32+UR4]", "R77", "R77 UR4 UR5"},
    {75, "LDG.E.CONSTANT.SYS R16, [R2.64+UR6]", "R16", "R2 R3 UR6"},
    {90, "LDG.E.64 R34, desc[UR6][R2.64+0x8]", "R34 R35", "UR6 UR7 R2 R3"},
    {90, "STG.E.U16 desc[UR6][R2.64], R11", "", "UR6 UR7 R2 R3 R11"},
    {90, "ATOMG.E.ADD.F64.RN.STRONG.GPU PT, R12, desc[UR6][R10.64], R2", "R12 R13", "UR6 UR7 R10 R11 R2 R3"},
    {90, "ATOMG.E.ADD.F32x4.FTZ.RN.STRONG.GPU PT, R4, desc[UR8][R22.64], R4", "R4 R5 R6 R7",
     "UR8 UR9 R22 R23 R4 R5 R6 R7"},
    {90, "ATOMG.E.CAS.STRONG.GPU PT, R23, [R4], R22, R23", "R23", "R4 R5 R22 R23"},
    {90, "REDG.E.ADD.F16x2.RN.STRONG.GPU desc[UR4][R4.64], R3", "", "UR4 UR5 R4 R5 R3"},
    {120, "ATOMG.E.ADD.F16x4.RN.STRONG.GPU PT, R12, desc[UR4][R2.64], R10", "R12 R13", "UR4 UR5 R2 R3 R10 R11"},
    {120, "ATOMS.CAST.SPIN.64 P0, [R25], R4, R6", "P0", "R25 R4 R5 R6 R7"},
    {120, "LDC.64 R14, c[0x3][R13]", "R14 R15", "R13"},
    {120, "LDG.E.ENL2.256 R12, R8, desc[UR4][R8.64]", "R12 R13 R14 R15 R8 R9 R10 R11", "UR4 UR5 R8 R9"},

    /* Across a warp. */
    {52, "SHFL.UP PT, R13, R8, R2, RZ", "R13", "R8 R2"},
    {90, "SHFL.BFLY P0, R19, R20, R22, R23", "P0 R19", "R20 R22 R23"},
    {90, "VOTE.ALL P0, P0", "P0", "P0"},
    {90, "VOTE.ANY R10, PT, P1", "R10", "P1"},
    {90, "VOTEU.ANY UR4, UPT, PT", "UR4", ""},
    {90, "MATCH.ALL.U64 P0, R14, R6", "P0 R14", "R6 R7"},
    {90, "REDUX.SUM UR11, R2", "UR11", "R2"},

    /* Uniform registers. */
    {90, "ULDC.64 UR8, c[0x0][0x208]", "UR8 UR9", ""},
    {90, "@UP3 UBREV UR18, UR15", "UR18", "UP3 UR15"},
    {90, "UIADD3.X UR9, URZ, UR9, URZ, UP0, !UPT", "UR9", "UR9 UP0"},
    {90, "UIMAD.WIDE.U32 UR16, UR24, UR7, UR16", "UR16 UR17", "UR24 UR7 UR16 UR17"},
    {90, "UISETP.GE.U32.AND UP3, UPT, UR4, UR25, UPT", "UP3", "UR4 UR25"},
    {90, "S2UR UR5, SR_CgaCtaId", "UR5", ""},
    {120, "LDCU.128 UR12, c[0x0][0x3a0]", "UR12 UR13 UR14 UR15", ""},
    {120, "CS2UR UR8, SR_CLOCKLO", "UR8 UR9", ""},
    {120, "BRA.U.ANY !UP0, 0x4500", "", "UP0"}};

static char *name_of(Register reg) {
    static const char *const prefixes[] = {[REGISTER_GENERAL] = "R",
                                           [REGISTER_PREDICATE] = "P",
                                           [REGISTER_UNIFORM] = "UR",
                                           [REGISTER_UNIFORM_PREDICATE] = "UP"};
    return reg.file == REGISTER_CARRY ? g_strdup("CC")
                                      : g_strdup_printf("%s%u", prefixes[reg.file], reg.number);
}

static char *names_in(const RegisterList *list) {
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < list->count; i++) {
        g_autofree char *name = name_of(list->at[i]);
        list_append(names, " ", "%s", name);
    }
    return g_string_free(names, FALSE);
}

static void test_lines(void) {
    for (const Line *line = LINES; line < LINES + G_N_ELEMENTS(LINES); line++) {
        g_autofree char *text = g_strconcat("0010  ", line->words, NULL);
        Instruction instruction = instruction_decode(text);
        RegisterUse use = instruction_registers(&instruction, line->arch);
        g_autofree char *written = names_in(&use.written), *read = names_in(&use.read);
        if (!use.known || !g_str_equal(written, line->written) || !g_str_equal(read, line->read))
            g_test_fail_printf("%s writes '%s' and reads '%s'", line->words, written, read);
    }
}

static void test_unknown_opcode(void) {
    Instruction instruction = instruction_decode("0010  @P0 HMMA.1688.F32 R4, R4, R4, R8");
    RegisterUse use = instruction_registers(&instruction, 90);
    g_assert_cmpstr(instruction.mnemonic, ==, "HMMA.1688.F32");
    g_assert_cmpuint(instruction.opcode->traits, ==, OP_BY_VALUE);
    g_assert_false(use.known);
    g_assert_cmpuint(use.read.count + use.written.count, ==, 0);
}

static void test_table(void) {
    for (gsize i = 0; i < OPCODE_COUNT; i++) {
        g_autofree char *modified = g_strconcat(OPCODES[i].name, ".X", NULL),
                        *longer = g_strconcat(OPCODES[i].name, "Q", NULL);
        g_assert_cmpstr(i ? OPCODES[i - 1].name : "", <, OPCODES[i].name);
        g_assert_true(opcode_of(OPCODES[i].name) == &OPCODES[i] && opcode_of(modified) == &OPCODES[i]);
        g_assert_cmpstr(opcode_of(longer)->name, ==, "");
    }
}

/* It calls nothing, so its instructions run in their order, and each of its words is stored. */
static const char KERNEL_TEXT[] =
    "typedef unsigned long long u64;\n"
    "extern \"C\" __global__ void all(u64 *words, double *reals, uint4 *rows) {\n"
    "    unsigned i = threadIdx.x;\n"
    "    u64 a = words[i], b = words[i + 32];\n"
    "    double x = reals[i];\n"
    "    uint4 row = rows[i];\n"
    "    words[i] = a * b + __umul64hi(a, b) + min(a, b) + (a >> row.x) + __umulhi(row.y, row.z);\n"
    "    words[i + 32] = atomicCAS(words + 64, a, b) + atomicAdd(words + 65, b) + clock64() + (long long)x;\n"
    "    reals[i] = fma(x, x, (double)a) + (float)x + floor(x) + (int)row.w;\n"
    "    rows[i] = {__shfl_xor_sync(~0u, row.x, 1), __ballot_sync(~0u, a < b), row.w, (unsigned)__popcll(b)};\n"
    "}\n";

static void assert_written_before_read(const Listing *listing, int arch) {
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_assert_cmpuint(listing->code->len, >, 50);
    EACH_IN (const Instruction, instruction, listing->code) {
        RegisterUse use = instruction_registers(instruction, arch);
        if (!use.known)
            g_test_fail_printf("%s is not known", instruction->line);
        for (guint i = 0; i < use.read.count; i++) {
            g_autofree char *name = name_of(use.read.at[i]);
            if (!g_hash_table_contains(written, name))
                g_test_fail_printf("%s reads %s, which nothing has written", instruction->line, name);
        }
        for (guint i = 0; i < use.written.count; i++)
            g_hash_table_add(written, name_of(use.written.at[i]));
    }
}

static void test_kernel(gconstpointer data) {
    int arch = GPOINTER_TO_INT(data);
    const Build build = {arch, .toolchain = toolchain_for(arch, NO_DRIVER)};
    if (!build.toolchain || !toolchain_assembles(build.toolchain, arch) || !toolkit_nvdisasm(arch)) {
        g_test_skip_printf("this machine has no toolchain for sm_%d", arch);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_new("all", "all.cu", KERNEL_TEXT, NULL);
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(Compiler) compiler = compiler_new(pool);
    g_autoptr(Disassembly) disassembly = disassembly_new();
    const Binary *binary = compiler_request(compiler, source, &build, (Wrapping){"warpmark.cuh"});
    compiler_finish(compiler, &error);
    g_assert_no_error(error);
    disassembly_add(disassembly, binary_kernel(binary, "all"), true);
    disassembly_run(disassembly, &error);
    g_assert_no_error(error);
    assert_written_before_read(binary_kernel(binary, "all")->listing, arch);
}

int main(int argc, char **argv) {
    if (is_worker(argc, argv))
        return worker_main(argc, argv);
    support_init(&argc, &argv);
    g_test_add_func("/instructions/lines", test_lines);
    g_test_add_func("/instructions/unknown-opcode", test_unknown_opcode);
    g_test_add_func("/instructions/table-is-sorted", test_table);
    g_test_add_data_func("/instructions/written-before-read/sm_52", GINT_TO_POINTER(52), test_kernel);
    g_test_add_data_func("/instructions/written-before-read/sm_90", GINT_TO_POINTER(90), test_kernel);
    g_test_add_data_func("/instructions/written-before-read/sm_120", GINT_TO_POINTER(120), test_kernel);
    return support_run();
}
