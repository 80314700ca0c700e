CREATE TABLE `advisor_lists` (
	`digest` text PRIMARY KEY NOT NULL,
	`json` text NOT NULL
);
--> statement-breakpoint
ALTER TABLE `records` ADD `advisor_lists` text;--> statement-breakpoint
CREATE INDEX `records_by_advisor_lists` ON `records` (`advisor_lists`) WHERE "records"."advisor_lists" is not null;--> statement-breakpoint
CREATE TRIGGER `advisor_lists_unused` AFTER DELETE ON `records` WHEN old.`advisor_lists` IS NOT NULL
BEGIN
	DELETE FROM `advisor_lists` WHERE `digest` = old.`advisor_lists`
		AND NOT EXISTS (SELECT 1 FROM `records` WHERE `advisor_lists` = old.`advisor_lists`);
END;
