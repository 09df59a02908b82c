/* A whole kind in one file, which the tests build into a second program. Its variants map an unsigned number to
 * another, and so deal with as many items as WM_TOY_ITEMS says. It times one launch, overhead and all. */
#include "device/timed_kernel.h"
#include "kinds/function/abi.h"
#include "kinds/kind.h"

static const Metric PER_ITEM = {.key = "nanoseconds_per_item",
                                .name = "per-item",
                                .column = "ns/item",
                                .axis = "nanoseconds for each item (lower is better)",
                                .scale = 1,
                                .lower_is_better = true,
                                .threshold = 1.25};

enum { CALLS };
static const ParamSpec PARAMS[] = {[CALLS] = {"calls", ROLE_LAUNCH, .most = 1000, .always = "1"}, {NULL}};

static const ResultKind TOY_RESULTS = {
    .name = "toy", .speed = &PER_ITEM, .metrics = (const Metric *const[]){&PER_ITEM, NULL}, .params = PARAMS};

static const StatementRule ITEMS_RULE = {"WM_TOY_ITEMS", ABOUT_VARIANT, .most = 1e6, .whole = true};

static bool claims(const Benchmark *benchmark, const Statement *variant) {
    return benchmark_statement(benchmark, &ITEMS_RULE, variant->owner) != NULL;
}

typedef struct {
    StageRecord record;
    const Binary *binary;
} ToyBuild;

/* The kernel has the name and the arguments of a function's loop, to which the fake driver gives a duration. */
static StageRecord *build(const Services *services, const Case *c) {
    const ToyBuild built = {.binary = case_compile(services->compiler, c, "kinds/function/abi.h",
                                                   KERNEL WM_LONG_KERNEL
                                                   "(WmLoopArgs wm_args) {\n"
                                                   "    unsigned wm_x = threadIdx.x;\n"
                                                   "    while (wm_args.trips--) wm_x = WmVariant::call(wm_x);\n"
                                                   "    ((unsigned *)wm_args.sink)[threadIdx.x] = wm_x;\n}\n")};
    return g_memdup2(&built, sizeof built);
}

typedef struct {
    Module module;
    guint calls;
} ToyJob;

/* In the GPU worker. Gives the seconds. */
static GBytes *time_launch(Gpu *gpu, const Job *job) {
    const ToyJob *toy = PAYLOAD(ToyJob, job);
    TimedKernel kernel = {{gpu_function(gpu, &toy->module, WM_LONG_KERNEL), 1, WM_WARP}};
    TIMED_KERNEL_ARGUMENTS(WmLoopArgs, &kernel)->sink =
        gpu_buffer(gpu, BUFFER_RESULTS, WM_WARP * sizeof(unsigned));
    gpu_mark(gpu, 0);
    timed_kernel_queue(gpu, &kernel, toy->calls, 0);
    gpu_mark(gpu, 1);
    gpu_wait(gpu);
    return g_bytes_new(&(double){gpu_seconds(gpu, 0, 1)}, sizeof(double));
}

static const JobType TOY_JOB = {"time a toy", sizeof(ToyJob), .runs_kernels = true, .serve = time_launch};

static Job *timing_job(G_GNUC_UNUSED const Services *services, const CaseRecords *records) {
    Job *job = job_new(&TOY_JOB);
    ToyJob *toy = PAYLOAD(ToyJob, job);
    toy->calls = records->c->launch[CALLS];
    job_attach_module(job, &toy->module, ((const ToyBuild *)records->stage[STAGE_CHECKS])->binary);
    return job;
}

typedef struct {
    StageRecord record;
    double seconds;
} ToyTiming;

static StageRecord *read_timing(G_GNUC_UNUSED const CaseRecords *records, GBytes *answer, double *clock_hz) {
    *clock_hz = 0;
    return g_memdup2(&(ToyTiming){.seconds = *(const double *)g_bytes_get_data(answer, NULL)},
                     sizeof(ToyTiming));
}

static void record(Result *result, const CaseRecords *records) {
    const Case *c = records->c;
    const ToyTiming *timing = (const ToyTiming *)records->stage[STAGE_TIMING];
    if (!timing)
        return;
    double items =
        c->launch[CALLS] * benchmark_statement(c->benchmark, &ITEMS_RULE, c->variant->symbol)->number;
    result_add_figure(result, &PER_ITEM, 1e9 * timing->seconds / items, NULL, 0);
}

const Kind TOY_KIND = {.description = "a toy",
                       .results = &TOY_RESULTS,
                       .statements = (const StatementRule *const[]){&ITEMS_RULE, NULL},
                       .jobs = (const JobType *const[]){&TOY_JOB, NULL},
                       .claims = claims,
                       .build_checks = build,
                       .timing_job = timing_job,
                       .read_timing = read_timing,
                       .record = record};
