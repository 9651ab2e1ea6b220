-- CreateTable
CREATE TABLE "PracticeRecord" (
    "id" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "personId" TEXT,
    "streamId" TEXT,
    "at" DOUBLE PRECISION NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "PracticeRecord_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "PracticeRecord_topic_at_idx" ON "PracticeRecord"("topic", "at");

-- CreateIndex
CREATE INDEX "PracticeRecord_personId_idx" ON "PracticeRecord"("personId");

-- CreateIndex
CREATE INDEX "PracticeRecord_streamId_idx" ON "PracticeRecord"("streamId");

-- AddForeignKey
ALTER TABLE "PracticeRecord" ADD CONSTRAINT "PracticeRecord_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PracticeRecord" ADD CONSTRAINT "PracticeRecord_streamId_fkey" FOREIGN KEY ("streamId") REFERENCES "Stream"("id") ON DELETE CASCADE ON UPDATE CASCADE;
