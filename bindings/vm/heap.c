#include "bindings/vm/heap.h"

#include <stdlib.h>
#include <string.h>

enum { GRAIN = 8, SERIAL_SIZE = sizeof(uint64_t), PAGE_SIZE = 16384, REGION_PAGES = 128 };

#ifdef __SANITIZE_ADDRESS__
enum { LARGEST_SMALL = 0 };
#else
enum { LARGEST_SMALL = GRAIN * (HEAP_SIZE_CLASSES - 1) };
#endif

/* Stands at the start of its page, so a block's address leads to it. */
struct HeapPage {
    void *free_blocks; /* each holds the address of the next */
    size_t blocks_used;
    HeapPage **list; /* where it is listed while it has room */
    HeapPage *next, *previous;
    HeapPage *next_region;
    void *allocation; /* of the region that this page begins */
    uint64_t padding; /* a table and its serial then fill exactly one cache line */
};

static size_t size_class(size_t size) {
    return (size + GRAIN - 1) / GRAIN;
}

static HeapPage *page_of(const void *block) {
    return (HeapPage *)((uintptr_t)block & ~(uintptr_t)(PAGE_SIZE - 1));
}

static void list_page(HeapPage *page) {
    page->previous = NULL;
    page->next = *page->list;
    if (page->next) page->next->previous = page;
    *page->list = page;
}

static void unlist_page(HeapPage *page) {
    if (page->next) page->next->previous = page->previous;
    if (page->previous) {
        page->previous->next = page->next;
    } else {
        *page->list = page->next;
    }
}

static HeapPage *take_empty_page(Heap *heap) {
    HeapPage *page = heap->empty;
    if (page) {
        heap->empty = page->next;
        return page;
    }
    if (!heap->regions || heap->pages_cut == REGION_PAGES) {
        char *allocation = malloc((size_t)PAGE_SIZE * (REGION_PAGES + 1));
        if (!allocation) return NULL;
        HeapPage *region = page_of(allocation + PAGE_SIZE - 1);
        region->allocation = allocation;
        region->next_region = heap->regions;
        heap->regions = region;
        heap->pages_cut = 0;
    }
    return (HeapPage *)((char *)heap->regions + heap->pages_cut++ * PAGE_SIZE);
}

static HeapPage *open_page(Heap *heap, size_t size, bool is_object) {
    HeapPage *page = take_empty_page(heap);
    if (!page) return NULL;
    size_t header = is_object ? SERIAL_SIZE : 0;
    size_t stride = header + size_class(size) * GRAIN;
    page->free_blocks = (char *)page + sizeof *page + header;
    void **link = page->free_blocks;
    for (size_t at = sizeof *page + stride; at + stride <= PAGE_SIZE; at += stride) {
        *link = (char *)page + at + header;
        link = *link;
    }
    *link = NULL;
    page->blocks_used = 0;
    page->list = &heap->open[is_object][size_class(size)];
    list_page(page);
    return page;
}

void *heap_allocate(Heap *heap, size_t size, bool is_object) {
    void *block;
    if (size > LARGEST_SMALL) {
        char *memory = malloc(SERIAL_SIZE + size);
        if (!memory) return NULL;
        block = memory + SERIAL_SIZE;
    } else {
        HeapPage *page = heap->open[is_object][size_class(size)];
        if (!page) page = open_page(heap, size, is_object);
        if (!page) return NULL;
        block = page->free_blocks;
        page->free_blocks = *(void **)block;
        __builtin_prefetch(page->free_blocks, true);
        page->blocks_used++;
        if (!page->free_blocks) unlist_page(page);
    }
    if (is_object) *heap_serial(block) = ++heap->last_serial;
    return block;
}

void heap_free(Heap *heap, void *block, size_t size) {
    if (size > LARGEST_SMALL) {
        free((char *)block - SERIAL_SIZE);
        return;
    }
    HeapPage *page = page_of(block);
    if (!page->free_blocks) list_page(page);
    *(void **)block = page->free_blocks;
    page->free_blocks = block;
    page->blocks_used--;

    /* The last page of a size stays, or one block coming and going would open it every time. */
    if (page->blocks_used == 0 && (page->next || page->previous)) {
        unlist_page(page);
        page->next = heap->empty;
        heap->empty = page;
    }
}

void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size) {
    if (old_size > LARGEST_SMALL && size > LARGEST_SMALL) {
        char *memory = realloc((char *)block - SERIAL_SIZE, SERIAL_SIZE + size);
        return memory ? memory + SERIAL_SIZE : NULL;
    }
    void *moved = heap_allocate(heap, size, false);
    if (!moved) return NULL;
    memcpy(moved, block, size < old_size ? size : old_size);
    heap_free(heap, block, old_size);
    return moved;
}

void heap_destroy(Heap *heap) {
    while (heap->regions) {
        HeapPage *region = heap->regions;
        heap->regions = region->next_region;
        free(region->allocation);
    }
    *heap = (Heap){0};
}
