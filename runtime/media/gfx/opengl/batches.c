/* Keeps batches on the card, in a buffer for each run of quads that share a page. */
#include "media/gfx/opengl/card.h"

struct CardBatch {
    uint32_t card_stamp, atlas_stamp;
    size_t count;
    QuadBuffer runs[];
};

typedef struct {
    Card *card;
    ARRAY(QuadBuffer) runs;
    QuadBuffer run; /* the one whose quads are being gathered, in the card's own array */
} Sending;

static void end_run(Sending *sending) {
    if (!sending->run.count) return;
    card_open_buffer(sending->card, &sending->run);
    card_fill_buffer(sending->card, &sending->run, sending->run.count, GL_STATIC_DRAW);
    array_push(&sending->runs, sending->run);
    sending->run = (QuadBuffer){0};
}

static void add_quad(void *context, GLuint page, int x, int y, const Quad *quad) {
    Sending *sending = context;
    QuadBuffer *run = &sending->run;
    if ((page && run->page && page != run->page) || run->count == MAX_WAITING_QUADS)
        end_run(sending);
    if (page) run->page = page;
    run->features |= quad_features(quad);
    quad_copy_to_page(&sending->card->quads[run->count++], quad, x, y);
}

static void send_batch(Card *card, Batch *batch) {
    Sending sending = {card};
    array_each (item, &batch->items) {
        if (item->texture && !atlas_holds(&card->atlas, item->texture))
            atlas_take(&card->atlas, item->texture);
        atlas_visit_pages(&card->atlas, item->texture, &item->quad, add_quad, &sending);
    }
    end_run(&sending);
    size_t count = sending.runs.count;
    batch->on_card = memory_resize(batch->on_card, 1,
                                   sizeof *batch->on_card + count * sizeof *batch->on_card->runs);
    *batch->on_card = (struct CardBatch){card->stamp, card->atlas.stamp, count};
    for (size_t i = 0; i < count; i++)
        batch->on_card->runs[i] = sending.runs.items[i];
    array_free(&sending.runs);
}

void card_forget_batch(Renderer *renderer, Batch *batch) {
    Card *card = renderer->state;
    if (!batch->on_card || batch->on_card->card_stamp != card->stamp) return;
    for (size_t i = 0; i < batch->on_card->count; i++)
        card_close_buffer(card, &batch->on_card->runs[i]);
}

void card_draw_batch(Renderer *renderer, Batch *batch, BatchPlace place) {
    Card *card = renderer->state;
    card_flush(card);
    if (!batch->on_card || batch->on_card->atlas_stamp != card->atlas.stamp) {
        card_forget_batch(renderer, batch);
        send_batch(card, batch);
    }
    for (size_t i = 0; i < batch->on_card->count; i++)
        card_draw_buffer(card, &batch->on_card->runs[i], place, card->pipeline.clip);
}
