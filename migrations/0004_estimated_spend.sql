ALTER TABLE `daily_spend` ADD `estimated_calls` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `spend` ADD `estimated` integer DEFAULT false NOT NULL;