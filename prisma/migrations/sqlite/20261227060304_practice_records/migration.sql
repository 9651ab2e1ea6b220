-- CreateTable
CREATE TABLE "PracticeRecord" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "topic" TEXT NOT NULL,
    "personId" TEXT,
    "streamId" TEXT,
    "at" REAL NOT NULL,
    "body" TEXT NOT NULL,
    CONSTRAINT "PracticeRecord_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "PracticeRecord_streamId_fkey" FOREIGN KEY ("streamId") REFERENCES "Stream" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "PracticeRecord_topic_at_idx" ON "PracticeRecord"("topic", "at");

-- CreateIndex
CREATE INDEX "PracticeRecord_personId_idx" ON "PracticeRecord"("personId");

-- CreateIndex
CREATE INDEX "PracticeRecord_streamId_idx" ON "PracticeRecord"("streamId");
