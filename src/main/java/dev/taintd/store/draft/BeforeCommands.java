package dev.taintd.store.draft;

/** Work that comes before the commands of every turn and dry run, so that none of them sees what time has undone. */
public interface BeforeCommands {

    void run(Draft draft);
}
