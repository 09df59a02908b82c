#include "kinds/function/feed.h"

#include "kinds/operation/rows.h"

Feed feed_new(const FunctionCheck *check, FeedSource source, gsize bytes) {
    const Oracle *oracle = &check->oracle;
    Gpu *gpu = oracle->gpu;
    const WmType *own = &oracle->types->result, *rivals = &oracle->job->rival.result;
    const gsize in = source == FEED_SEARCH ? row_size(oracle->types) : 0, out = MAX(own->size, rivals->size);
    Feed feed = {check,
                 {.tolerance = oracle->tolerance,
                  .other_number = type_equal(own, rivals) ? (WmField){0} : rivals->field[0]}};
    feed.course.inputs = source == FEED_SWEEP ? domain_sweep(&oracle->job->base.operation.domain, oracle->types,
                                                             &feed.args.stretch.ranges)
                         : *check->job->generator.key ? G_MAXUINT64
                                                      : 0;
    if (!feed.course.inputs)
        return feed;
    feed.course.most_at_once =
        WM_BLOCK *
        whole_blocks(MIN(feed.course.inputs, MIN(bytes, (gsize)gpu->info.memory_bytes / 8) / (in + out)));
    feed.args.expected = gpu_buffer(gpu, BUFFER_OPERANDS, feed.course.most_at_once * out);
    if (source == FEED_SEARCH) {
        feed.args.rows = gpu_buffer(gpu, BUFFER_ROWS, feed.course.most_at_once * in);
        feed.generate =
            (WmGenerateArgs){gpu_upload(gpu, BUFFER_TABLE, oracle->job->plan.data, oracle->job->plan.size),
                             feed.args.rows, wm_scramble(oracle->job->base.seed)};
    }
    return feed;
}

/* Operands that are equal only once WM_CONSTRAIN has reduced one of them need a second pass. */
void feed_next(Feed *feed, guint64 first, guint count) {
    Gpu *gpu = feed->check->oracle.gpu;
    const OperationJob *job = &feed->check->oracle.job->base;
    WmStretch *stretch = &feed->args.stretch;
    stretch->first = (wm_u32)first;
    stretch->count = count;
    if (!feed->args.rows) {
        stretch->step =
            wm_sweep_index(&stretch->ranges, (wm_u64)stretch_grid(gpu, NULL, count).blocks * WM_BLOCK);
        return;
    }
    feed->generate.first = first;
    for (feed->generate.again = 0; feed->generate.again <= job->operation.constrained; feed->generate.again++) {
        gpu_launch(gpu,
                   (Grid){gpu_function(gpu, &feed->check->job->generator, WM_GENERATE_KERNEL),
                          whole_blocks(count), WM_BLOCK},
                   &feed->generate);
        if (job->operation.constrained)
            gpu_launch(
                gpu,
                (Grid){gpu_function(gpu, &job->checks, WM_CONSTRAIN_KERNEL), whole_blocks(count), WM_BLOCK},
                &(WmCheckArgs){feed->args.rows, feed->args.rows});
    }
}

void feed_launch(const Feed *feed, Side side, CUdeviceptr tally) {
    const Oracle *oracle = &feed->check->oracle;
    WmCompareArgs args = feed->args;
    args.tally = tally;
    gpu_launch(oracle->gpu,
               stretch_grid(oracle->gpu,
                            gpu_function(oracle->gpu, side_module(oracle, side), WM_COMPARE_KERNEL),
                            args.stretch.count),
               &args);
}
