import { describe, expect, it } from "vitest";
import { broken } from "./breaks.js";

const block = (heading: string, ...lines: string[]) =>
  `${heading}\n${lines.map((line) => `  ${line}\n`).join("")}end\n`;
const model = (name: string, ...lines: string[]) =>
  block(`class ${name} < ApplicationRecord`, ...lines);
const RECORD = {
  "app/models/application_record.rb": block("class ApplicationRecord < ActiveRecord::Base"),
};

describe("in Ruby", () => {
  it("finds constants, methods, scopes, callbacks and calls", async () => {
    const kept = ["has_many :line_items", "before_save :add_tax"];
    const before = {
      ...RECORD,
      "app/models/order.rb": model(
        "Order",
        ...kept,
        "LIMIT = 5",
        "scope :unpaid, -> { all }",
        "def add_tax; end",
        "def shipped?; end",
        "def pay(amount, by:); end",
      ),
      "app/models/line_item.rb": model("LineItem", "def self.heavy(limit); end"),
      "lib/tax_table.rb": block("class TaxTable", "def initialize(year); end"),
      "lib/texts.rb": block("module Texts", "def self.slug; end", "def self.trim; end"),
      "lib/shop/coupon.rb": block("module Shop", "class Coupon; end"),
      "app/jobs/billing_job.rb": block(
        "class BillingJob",
        "def perform",
        "  @order = Order.where(open: true).first",
        "  @order.shipped?",
        "  @order.pay(1, by: :card)",
        "  @order.line_items.heavy(2)",
        "  Order.unpaid",
        "  Order::LIMIT",
        "  TaxTable.new(2020)",
        "  Texts.slug",
        "  Shop::Coupon",
        "end",
      ),
    };
    const after = {
      "app/models/order.rb": model("Order", ...kept, "def pay(amount, with:); end"),
      "app/models/line_item.rb": model("LineItem", "def self.heavy; end"),
      "lib/tax_table.rb": block("class TaxTable", "def initialize(year, region); end"),
      "lib/texts.rb": block("module Texts", "def self.trim; end"),
      "lib/shop/coupon.rb": null,
    };
    expect((await broken(before, after)).toSorted()).toMatchInlineSnapshot(`
      [
        "app/jobs/billing_job.rb:10 \`Texts.slug\` is no longer there",
        "app/jobs/billing_job.rb:11 \`Coupon\` is no longer there",
        "app/jobs/billing_job.rb:4 \`Order.shipped?\` is no longer there",
        "app/jobs/billing_job.rb:5 This call no longer fits \`Order.pay\`",
        "app/jobs/billing_job.rb:6 This call no longer fits \`LineItem.heavy\`",
        "app/jobs/billing_job.rb:7 \`Order.unpaid\` is no longer there",
        "app/jobs/billing_job.rb:8 \`Order.LIMIT\` is no longer there",
        "app/jobs/billing_job.rb:9 This call no longer fits \`TaxTable.initialize\`",
        "app/models/order.rb:3 \`Order.add_tax\` is no longer there",
      ]
    `);
  });

  it("says nothing where a macro, a column, a mixin or a library may supply the name", async () => {
    const JOB = ["Job = Struct.new(:payload) do", "  def call = payload", "end"];
    const names = ["total", "buyer_name", "paid?", "notes", "archive", "to_param", "code"];
    const before = {
      ...RECORD,
      "db/schema.rb": block("create_table :orders do |t|"),
      "app/models/order.rb": model(
        "Order",
        ...names.map((name) => `def ${name}; end`),
        "def self.recent; end",
        "def self.stale; end",
        "def search(text); end",
        "def ship(options); end",
      ),
      "lib/proxy.rb": block("class Proxy", "def target_name; end"),
      "lib/base_report.rb": block("class BaseReport", "def rows; end", "def print_all = rows"),
      "lib/sales_report.rb": block("class SalesReport < BaseReport", "def rows; end"),
      "lib/hook.rb": block("class Hook", "def payload; end", ...JOB),
      "lib/legacy.rb": block("class Legacy"),
      "config/initializers/money.rb": block("class Money", "def rounded; end"),
      "db/migrate/1_fill.rb": block("class Fill < ActiveRecord::Migration", "Legacy.new"),
      "lib/use.rb": block(
        "def use",
        "order = Order.new",
        ...names.map((name) => `order.${name}`),
        "Order.recent; Order.stale; Order.search('a'); order.ship(fast: true)",
        "Proxy.new.target_name; Money.new.rounded",
        "Legacy if defined?(Legacy)",
      ),
    };
    const after = {
      "db/schema.rb": block("create_table :orders do |t|", 't.integer "total"'),
      "app/models/concerns/archivable.rb": block(
        "module Archivable",
        "def archive; end",
        "class_methods do",
        "  def stale; end",
        "end",
      ),
      "app/models/order.rb": model(
        "Order",
        "include Archivable",
        "has_many :notes",
        "attr_reader :code",
        "delegate :name, to: :buyer, prefix: true",
        "enum status: [:open,",
        "  :paid]",
        "scope :recent, -> { all }",
        "def search; end",
        "def ship(options, at = nil); end",
      ),
      "lib/proxy.rb": block("class Proxy", "def method_missing(*); end"),
      "lib/base_report.rb": block("class BaseReport", "def print_all = rows"),
      "lib/hook.rb": block("class Hook", "def payload(event); end", ...JOB),
      "lib/legacy.rb": null,
      "config/initializers/money.rb": null,
    };
    expect(await broken(before, after)).toEqual([]);
  });
});
