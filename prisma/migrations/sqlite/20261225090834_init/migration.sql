-- CreateTable
CREATE TABLE "Stream" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "platform" TEXT NOT NULL,
    "space" TEXT NOT NULL,
    "classId" TEXT,
    "version" INTEGER NOT NULL,
    "shownVersion" INTEGER NOT NULL,
    "wakeAt" REAL,
    "dueAt" REAL,
    "createdAt" REAL NOT NULL,
    "endedAt" REAL
);

-- CreateTable
CREATE TABLE "Event" (
    "streamId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "body" TEXT NOT NULL,
    "appendId" INTEGER NOT NULL,

    PRIMARY KEY ("streamId", "version"),
    CONSTRAINT "Event_streamId_fkey" FOREIGN KEY ("streamId") REFERENCES "Stream" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Member" (
    "streamId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,

    PRIMARY KEY ("streamId", "personId"),
    CONSTRAINT "Member_streamId_fkey" FOREIGN KEY ("streamId") REFERENCES "Stream" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Receipt" (
    "streamId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    PRIMARY KEY ("streamId", "key"),
    CONSTRAINT "Receipt_streamId_fkey" FOREIGN KEY ("streamId") REFERENCES "Stream" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Person" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "platform" TEXT NOT NULL,
    "space" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "wantsDms" BOOLEAN NOT NULL,
    "onLeaderboard" BOOLEAN NOT NULL
);

-- CreateTable
CREATE TABLE "Note" (
    "streamId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "personId" TEXT,
    "body" TEXT NOT NULL,

    PRIMARY KEY ("streamId", "key"),
    CONSTRAINT "Note_streamId_fkey" FOREIGN KEY ("streamId") REFERENCES "Stream" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ModelCall" (
    "streamId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "turn" INTEGER NOT NULL,
    "seat" INTEGER NOT NULL,
    "purpose" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "latencyMs" REAL NOT NULL,
    "inputTokens" INTEGER,
    "outputTokens" INTEGER,
    "prompt" TEXT NOT NULL,
    "reply" TEXT,

    PRIMARY KEY ("streamId", "id"),
    CONSTRAINT "ModelCall_streamId_fkey" FOREIGN KEY ("streamId") REFERENCES "Stream" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Stream_dueAt_idx" ON "Stream"("dueAt");

-- CreateIndex
CREATE INDEX "Stream_endedAt_idx" ON "Stream"("endedAt");

-- CreateIndex
CREATE INDEX "Stream_classId_idx" ON "Stream"("classId");

-- CreateIndex
CREATE INDEX "Stream_space_kind_createdAt_idx" ON "Stream"("space", "kind", "createdAt");

-- CreateIndex
CREATE INDEX "Member_personId_idx" ON "Member"("personId");

-- CreateIndex
CREATE INDEX "Person_platform_space_onLeaderboard_idx" ON "Person"("platform", "space", "onLeaderboard");

-- CreateIndex
CREATE UNIQUE INDEX "Person_platform_userId_space_key" ON "Person"("platform", "userId", "space");

-- CreateIndex
CREATE INDEX "Note_personId_idx" ON "Note"("personId");

-- CreateIndex
CREATE INDEX "ModelCall_at_outcome_idx" ON "ModelCall"("at", "outcome");
