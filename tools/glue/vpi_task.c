/* $vgakit_monitor([INSTANCE,] "OPTION"...) watches an instance, or the module that calls it. When
 * the simulation ends it does what `vgakit check` would do with a dump and those options, and the
 * simulator ends with the same exit status. */
#include "vpi_watch.h"
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARGUMENTS = 64 };

struct task {
    vpiHandle module;
    int argc; /* as for main: argv[0] is unused */
    char *argv[MAX_ARGUMENTS + 2];
    struct cli_given given[MAX_ARGUMENTS];
    struct cli_args args;
    struct scope scope;
    struct verdict *verdict;
    struct watch *watch;
};

/* The task whose options are being parsed. */
static struct task *starting;

static void report_status(enum cli_status status) {
    static enum cli_status worst;
    if (status > worst)
        vpip_set_return_value((int)(worst = status));
}

static void free_task(struct task *task) {
    verdict_free(task->verdict);
    vgk_outputs_free(task->args.outputs);
    scope_free(&task->scope);
    for (int i = 1; i < task->argc; i++)
        free(task->argv[i]);
    free(task);
}

static enum cli_status judge(struct task *task, struct vgk_error *error) {
    const struct scope *scope = &task->scope;
    if (!watch_finish(task->watch, error))
        return CLI_FAILED;
    struct vgk_pin_names *names =
        vgk_pinout_names(&scope->pinout, scope->signals, scope->count, error);
    if (!names)
        return CLI_FAILED;
    names->clock = scope->clock ? vpi_get_str(vpiFullName, scope->clock) : nullptr;
    enum cli_status status = verdict_finish(task->verdict, names, nullptr, error);
    free(names);
    return status;
}

static PLI_INT32 on_end(p_cb_data data) {
    struct task *task = (void *)data->user_data;
    struct vgk_error error = {};
    enum cli_status status = judge(task, &error);
    fflush(stdout);
    report_status(status == CLI_FAILED ? cli_print_error(&error) : status);
    free_task(task);
    return 0;
}

/* The parsed arguments last only for this call, and the task needs them until the end. */
static enum cli_status start(const struct cli_args *args, struct vgk_error *error) {
    struct task *task = starting;
    memcpy(task->given, args->given, args->given_count * sizeof *args->given);
    task->args = (struct cli_args){
        .given = task->given, .given_count = args->given_count, .outputs = vgk_outputs_new(error)};
    struct vgk_pin_names request = verdict_requested_pins(&task->args);
    if (task->args.outputs && scope_choose(&task->scope, task->module, &request, error))
        task->verdict = verdict_new(&task->args, error);
    if (task->verdict)
        task->watch = watch_start(&task->scope, task->verdict, error);
    return task->watch ? CLI_OK : CLI_FAILED;
}

static enum cli_status start_without_operands(const struct cli_args *args,
                                              struct vgk_error *error) {
    if (!args->operand_count)
        return start(args, error);
    vgk_fail(error, "$vgakit_monitor: '%s' is not an option", args->operands[0]);
    vgk_hint(error, "write it like this: $vgakit_monitor(dut, \"--output=frame.png\")");
    return CLI_FAILED;
}

static const struct cli_command command = {
    .name = "check",
    .usage = "FILE [OPTION]...",
    .description = "$vgakit_monitor takes these options, each as one string.",
    .examples = "$vgakit_monitor(dut, \"--output=frame.png\", \"--strict\");",
    .options = {verdict_options},
    .max_operands = MAX_ARGUMENTS,
    .run = start_without_operands,
};

static bool read_argument(struct task *task, vpiHandle argument, struct vgk_error *error) {
    if (vpi_get(vpiType, argument) == vpiModule) {
        task->module = argument;
        return true;
    }
    s_vpi_value value = {.format = vpiStringVal};
    vpi_get_value(argument, &value);
    if (value.format != vpiStringVal || vpi_get(vpiType, argument) == vpiNet ||
        task->argc > MAX_ARGUMENTS) {
        vgk_fail(error, "$vgakit_monitor: unexpected argument");
        return vgk_hint(error, "give an instance, then up to %d options as strings", MAX_ARGUMENTS);
    }
    task->argv[task->argc] = strdup(value.value.str);
    return task->argv[task->argc++] || vgk_fail_memory(error);
}

static bool read_arguments(struct task *task, vpiHandle call, struct vgk_error *error) {
    task->argc = 1;
    task->argv[0] = "$vgakit_monitor";
    task->module = vpi_handle(vpiScope, call);
    while (vpi_get(vpiType, task->module) != vpiModule && vpi_handle(vpiScope, task->module))
        task->module = vpi_handle(vpiScope, task->module);
    vpiHandle arguments = vpi_iterate(vpiArgument, call);
    for (vpiHandle argument; arguments && (argument = vpi_scan(arguments));)
        if (!read_argument(task, argument, error))
            return false;
    return true;
}

static enum cli_status start_task(struct task *task, vpiHandle call) {
    struct vgk_error error;
    if (!task)
        vgk_fail_memory(&error);
    if (!task || !read_arguments(task, call, &error))
        return cli_print_error(&error);
    starting = task;
    /* The simulator has used getopt. This makes it start over, at the first argument. */
    optind = 0;
    getopt(1, task->argv, "-"); // NOLINT(bugprone-unused-return-value): there is no option
    return cli_run(&command, task->argc, task->argv);
}

static PLI_INT32 on_call(ICARUS_VPI_CONST PLI_BYTE8 *) {
    vpiHandle call = vpi_handle(vpiSysTfCall, nullptr);
    struct task *task = calloc(1, sizeof *task);
    enum cli_status status = start_task(task, call);
    if (task && task->watch) {
        vpi_register_cb(
            &(s_cb_data){.reason = cbEndOfSimulation, .cb_rtn = on_end, .user_data = (void *)task});
        return 0;
    }
    if (status == CLI_FAILED)
        fprintf(stderr, "  in $vgakit_monitor at %s:%d\n", vpi_get_str(vpiFile, call),
                (int)vpi_get(vpiLineNo, call));
    report_status(status);
    vpi_control(vpiFinish, 0);
    if (task)
        free_task(task);
    return 0;
}

static void register_task(void) {
    vpi_register_systf(
        &(s_vpi_systf_data){.type = vpiSysTask, .tfname = "$vgakit_monitor", .calltf = on_call});
}

VGK_API void (*vlog_startup_routines[])(void) = {register_task, nullptr};
