/* The command doctor. */
#include "cli/commands.h"
#include "compile/toolkit.h"
#include "gpu/client.h"

#include <stdio.h>

static bool finding(const char *part, const char *found, const char *use, const char *remedy) {
    if (found)
        printf("ok       %-9s %s\n", part, found);
    else
        printf("missing  %-9s needed for %s: %s\n", part, use, remedy);
    return found != NULL;
}

static void find_program(const char *name, const char *use, const char *remedy) {
    g_autofree char *path = g_find_program_in_path(name);
    finding(name, path, use, remedy);
}

static void try_instruments(Client *client) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) opened =
        client_call(client, &(Work){.job = {.kind = JOB_COUNTERS_OPEN, .arm_for = 1}}, &error);
    finding("counters", opened ? toolkit_cupti() : NULL, "instruction counts and the limiting unit",
            error ? error->message : "");

    g_autoptr(GBytes) reply = client_call(client, &(Work){.job.kind = JOB_CONDITIONS}, NULL);
    const Conditions *conditions =
        reply ? g_bytes_get_data(reply, NULL) : &(Conditions){.no_sensors = "the driver failed"};
    g_autofree char *driver = g_strconcat("driver ", conditions->driver, NULL);
    finding("NVML", *conditions->no_sensors ? NULL : driver, "temperature and throttle reasons",
            conditions->no_sensors);
}

/* Returns the first GPU's architecture, or 0. */
static int find_gpus(void) {
    int arch = 0;
    for (int device = 0, count = 1; device < count; device++) {
        g_autoptr(Client) client = client_new(device, 0);
        g_autoptr(GError) error = NULL;
        const DeviceInfo *info = &client->info;
        g_autofree char *found =
            client_open(client, NULL, NULL, &error)
                ? g_strdup_printf("%d: %s, sm_%d, %d SMs", device, info->name, info->arch, info->sms)
                : NULL;
        if (!finding("GPU", found, "run and verify", error ? error->message : ""))
            break;
        try_instruments(client);
        count = info->count;
        arch = arch ? arch : info->arch;
    }
    return arch;
}

int command_doctor(G_GNUC_UNUSED const Options *options, G_GNUC_UNUSED GError **error) {
    int arch = find_gpus();
    bool compiles = finding("NVRTC", toolkit_nvrtc(arch), "all but report", NVRTC_REMEDY);
    finding("nvdisasm", toolkit_nvdisasm(), "the SASS audit", NVDISASM_REMEDY);
    if (!arch)
        finding("CUPTI", toolkit_cupti(), "counters", CUPTI_REMEDY);
    finding("nvcc", toolkit_nvcc(), "--compiler nvcc", "it comes with the CUDA Toolkit");
    find_program("cc", "your own CPU references", "install gcc");
    find_program("gnuplot", "charts", "install gnuplot-nox");
    printf("\nThe cache is %s/warpmark.\n", g_get_user_cache_dir());
    return arch && compiles ? 0 : EXIT_MACHINE;
}
