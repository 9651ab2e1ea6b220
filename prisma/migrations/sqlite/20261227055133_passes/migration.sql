-- CreateTable
CREATE TABLE "Pass" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "personId" TEXT,
    "streamId" TEXT,
    "expiresAt" REAL NOT NULL,
    CONSTRAINT "Pass_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Pass_streamId_fkey" FOREIGN KEY ("streamId") REFERENCES "Stream" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Pass_personId_idx" ON "Pass"("personId");

-- CreateIndex
CREATE INDEX "Pass_streamId_idx" ON "Pass"("streamId");

-- CreateIndex
CREATE INDEX "Pass_expiresAt_idx" ON "Pass"("expiresAt");
